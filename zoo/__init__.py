"""Models that find the toxic words in a post, and tell offensive posts from civil ones."""

import lazy_loader

# Each name is imported on first use, so that light commands never import torch. The names stand in
# the stub beside this file.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
__version__ = "0.2.0"
