"""The LSTM with ordered neurons (Shen et al. 2019)."""

import torch
from torch import Tensor, nn

from zoo.layers.sequence import SequenceLayer


class ONLSTM(SequenceLayer):
    """[B, N, D] to [B, N, hidden_size]. It reads forwards only, so padding cannot affect it."""

    def __init__(self, input_size: int, hidden_size: int) -> None:
        super().__init__()
        self.from_word = nn.Linear(input_size, 6 * hidden_size)
        self.from_state = nn.Linear(hidden_size, 6 * hidden_size, bias=False)
        self.width = hidden_size

    def forward(self, words: Tensor, mask: Tensor) -> Tensor:
        read = torch.jit.script_if_tracing(_read)  # a traced loop would fix the length in ONNX
        states: Tensor = read(self.from_word(words), self.from_state.weight.T)
        return states


def _read(words: Tensor, from_state: Tensor) -> Tensor:
    h = c = words.new_zeros([words.shape[0], from_state.shape[0]])
    states = []
    for word in words.unbind(1):
        f, i, o, candidate, master_f, master_i = (word + h @ from_state).chunk(6, 1)
        master_f, master_i = master_f.softmax(1).cumsum(1), 1 - master_i.softmax(1).cumsum(1)
        w = master_f * master_i
        f, i = f.sigmoid() * w + master_f - w, i.sigmoid() * w + master_i - w
        c = f * c + i * candidate.tanh()
        h = o.sigmoid() * c.tanh()
        states.append(h)
    return torch.stack(states, 1)
