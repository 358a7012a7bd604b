"""Each page's settings, picture and challenges. Its words and controls are in `pages/`."""
