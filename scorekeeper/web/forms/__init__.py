"""WTForms forms. They parse what was typed; the engine decides what is valid."""
