"""What every layer needs: settings, the home folder, the clock, errors and the guarded HTTP client."""
