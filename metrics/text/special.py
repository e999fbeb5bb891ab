"""The special tokens that models put around a text, and the padding that fills a batch."""

import re

_PADDING = "pad|padding|finetune_right_pad_id"
_BOUNDARIES = (
    "/?s|start|end|stop|go|bos|eos|sos|cls|sep|mask|startoftext|endoftext|begin_of_text|"
    "end_of_text|eot_id|im_start|im_end|start_of_turn|end_of_turn|extra_id_[0-9]{1,3}"
)


def _bracketed(names: str) -> str:
    return rf"<\|?(?:{names})\|?>|\[(?:{names})\]"


PADDING = re.compile(_bracketed(_PADDING), re.IGNORECASE)
# Tutorials on captioning write their two markers as plain words.
SPECIAL = re.compile(
    _bracketed(f"{_PADDING}|{_BOUNDARIES}") + r"|\b(?:startseq|endseq)\b", re.IGNORECASE
)
# Hugging Face's skip_special_tokens removes the unknown word too.
SPECIAL_OR_UNKNOWN = re.compile(f"{SPECIAL.pattern}|{_bracketed('unk')}", re.IGNORECASE)
