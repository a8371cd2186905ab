"""The build's hook for the dependencies, which are listed in `pyproject.toml`."""

import sysconfig

from hatchling.metadata.plugin.interface import MetadataHookInterface


class Dependencies(MetadataHookInterface):
    def update(self, metadata):
        musl = "musl" in (sysconfig.get_config_var("HOST_GNU_TYPE") or "")
        layout = [] if musl else self.config["unless-musl"]
        metadata["dependencies"] = [*self.config["dependencies"], *layout]
