"""The console's pages, one module for each noun. They are rendered here, and live by being fetched again."""
