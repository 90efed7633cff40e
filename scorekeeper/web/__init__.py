"""The pages. Each subject has a package, with its views, forms and wording."""
