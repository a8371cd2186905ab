"""The `.dlg` language: the `reader` of a file, of its `lines` and `games`, and the `writer`."""
