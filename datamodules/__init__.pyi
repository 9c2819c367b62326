from .datamodule import ToxicDataModule as ToxicDataModule
from .errors import InputError as InputError
