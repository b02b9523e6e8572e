"""One module for each area. Keep their imports light: every command loads them all."""
