# What each release promises to keep working.
