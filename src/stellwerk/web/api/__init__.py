"""`/api/v1`, one module for each noun. `web/areas.py` lists them."""
