"""Where pictures come from and go to: photos, video and cameras."""
