"""Controls that any page can use. They know no metric."""
