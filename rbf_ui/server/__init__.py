"""What lets one small process serve a class: caches, the job queue, uploads, start-up."""
