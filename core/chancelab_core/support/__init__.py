"""What every other part uses: errors, numbers as text, limits, caching and safe writing."""
