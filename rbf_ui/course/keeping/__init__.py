"""What a visitor keeps: progress and a lab book in the browser, and files to take away."""
