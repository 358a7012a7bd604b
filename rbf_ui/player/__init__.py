"""The one animation component. Python describes a scene; the browser plays it."""
