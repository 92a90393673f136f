"""What differs on PostgreSQL. Only an instance that uses it imports this."""
