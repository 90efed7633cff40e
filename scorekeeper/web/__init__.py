"""The pages: one blueprint a subject, and what they share."""
