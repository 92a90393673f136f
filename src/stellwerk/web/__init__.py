"""The HTTP face: the API, the console's pages and webhooks. Pages only read; their forms call the API."""
