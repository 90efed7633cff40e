"""A declared form for each action. A field's error shows at the field, and the engine's refusal as the form's."""
