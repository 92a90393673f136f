"""Converting a Llama-layout safetensors repository to a Q8_0 GGUF file."""

import errno
import json
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from numpy.typing import NDArray

from stellwerk.base.errors import StellwerkError, describe
from stellwerk.engine.local.hub import DESCRIPTIONS, TEMPLATE, WEIGHTS, Repository
from stellwerk.engine.local.progress import Reporter
from stellwerk.engine.local.safetensors import Tensor, tensors_in

Q8_0, F32 = gguf.GGMLQuantizationType.Q8_0, gguf.GGMLQuantizationType.F32
BLOCK, BLOCK_BYTES = gguf.GGML_QUANT_SIZES[Q8_0]

_REMEDY = "Name a GGUF repository or file of this model in stellwerk.toml."
_SPLITTERS = {("Digits", "ByteLevel"): "smollm", ("ByteLevel",): "gpt-2"}  # llama.cpp knows them only by name


def convert(repository: Repository, target: Path, reporter: Reporter) -> None:
    """A model that cannot be converted is refused before its weights are downloaded."""
    shards = sorted(name for name in repository.files if name.startswith("model-") and name.endswith(".safetensors"))
    weights = [WEIGHTS] if WEIGHTS in repository.files else shards
    if not weights:
        raise StellwerkError(f"{repository.name} has neither GGUF nor safetensors files. {_REMEDY}")
    texts = repository.get([*DESCRIPTIONS, *([TEMPLATE] if TEMPLATE in repository.files else [])])
    writer = gguf.GGUFWriter(target, "llama")
    try:
        config, tokenizer, usage = (json.loads(texts[name].read_bytes()) for name in DESCRIPTIONS)
        if TEMPLATE in texts:
            usage["chat_template"] = texts[TEMPLATE].read_text(encoding="utf-8")
        writer.add_name(repository.name)
        head_size = _describe_model(writer, config)
        _describe_tokenizer(writer, config, tokenizer, usage)
        room = sum(repository.files[name] for name in weights) * BLOCK_BYTES // (2 * BLOCK)
        files = repository.get(weights, room_for=room).values()
        tensors = _renamed({name: t for file in files for name, t in tensors_in(file).items()}, config)
        with reporter.bar(f"Converting {repository.name}", sum(t.size for t in tensors.values())) as advance:
            _write_header(writer, tensors)
            for name, tensor in tensors.items():
                writer.write_tensor_data(_encoded(name, tensor, head_size))
                advance(tensor.size)
    except (ValueError, KeyError, TypeError, IndexError) as error:
        fault = f"it does not state {error}" if isinstance(error, KeyError) else describe(error)
        raise StellwerkError(f"{repository.name} cannot be converted: {fault}. {_REMEDY}") from error
    except OSError as error:
        if error.errno is None and shutil.disk_usage(target.parent).free < 1_000_000:  # numpy reports no errno
            raise OSError(errno.ENOSPC, "the disk is full") from error
        raise
    finally:
        writer.close()


def _describe_model(writer: gguf.GGUFWriter, config: Mapping[str, Any]) -> int:
    """Returns the size of an attention head."""
    rope = config.get("rope_parameters") or config.get("rope_scaling") or {}
    if config.get("model_type") != "llama" or config.get("hidden_act", "silu") != "silu":
        raise ValueError(f'its layout is "{config.get("model_type")}", and only plain "llama" is converted')
    if rope.get("rope_type", rope.get("type", "default")) != "default":
        raise ValueError("it scales its rotary embeddings")
    heads = config["num_attention_heads"]
    head_size = config.get("head_dim") or config["hidden_size"] // heads
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    writer.add_vocab_size(config["vocab_size"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(heads)
    writer.add_head_count_kv(config.get("num_key_value_heads") or heads)
    writer.add_key_length(head_size)
    writer.add_value_length(head_size)
    writer.add_rope_dimension_count(head_size)
    writer.add_rope_freq_base(rope.get("rope_theta") or config.get("rope_theta", 10_000))
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    return head_size


def _describe_tokenizer(
    writer: gguf.GGUFWriter, config: Mapping[str, Any], tokenizer: Mapping[str, Any], usage: Mapping[str, Any]
) -> None:
    splitter = tokenizer.get("pre_tokenizer") or {}
    steps = tuple(step.get("type") for step in splitter.get("pretokenizers", [splitter]))
    if tokenizer["model"].get("type") != "BPE" or steps not in _SPLITTERS:
        raise ValueError("its tokenizer is not of the SmolLM or GPT-2 kind")
    if not isinstance(usage.get("chat_template"), str):
        raise ValueError("it has no chat template, so it is not made for instructions")
    entries = [(f"[PAD{id}]", gguf.TokenType.UNUSED) for id in range(config["vocab_size"])]
    for text, id in tokenizer["model"]["vocab"].items():
        entries[id] = text, gguf.TokenType.NORMAL
    for added in tokenizer.get("added_tokens", ()):
        kind = gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED
        entries[added["id"]] = added["content"], kind
    tokens = [text for text, _ in entries]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(_SPLITTERS[steps])
    writer.add_token_list(tokens)
    writer.add_token_types([kind for _, kind in entries])
    writer.add_token_merges(
        [pair if isinstance(pair, str) else " ".join(pair) for pair in tokenizer["model"]["merges"]]
    )
    for role, add in (("bos_token", writer.add_bos_token_id), ("eos_token", writer.add_eos_token_id)):
        if token := usage.get(role):
            add(tokens.index(token if isinstance(token, str) else token["content"]))
    writer.add_add_bos_token(bool(usage.get("add_bos_token")))
    writer.add_chat_template(usage["chat_template"])


def _renamed(tensors: Mapping[str, Tensor], config: Mapping[str, Any]) -> dict[str, Tensor]:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    renamed = {}
    for name, tensor in tensors.items():
        if name.endswith(".inv_freq"):  # llama.cpp computes these
            continue
        if (known := names.get_name(name, try_suffixes=(".weight", ".bias"))) is None:
            raise ValueError(f"{name} is no part of the Llama layout")
        renamed[known] = tensor
    return renamed


def _quantises(tensor: Tensor) -> bool:
    return len(tensor.shape) == 2 and tensor.shape[1] % BLOCK == 0


def _write_header(writer: gguf.GGUFWriter, tensors: Mapping[str, Tensor]) -> None:
    for name, tensor in tensors.items():
        kind, size = (Q8_0, tensor.size // BLOCK * BLOCK_BYTES) if _quantises(tensor) else (F32, tensor.size * 4)
        writer.add_tensor_info(name, tensor.shape, np.dtype(np.float32), size, kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_ti_data_to_file()


def _encoded(name: str, tensor: Tensor, head_size: int) -> NDArray[Any]:
    """One head's rows at a time, which keeps the work in the processor's cache and the memory small."""
    pieces = []
    for start in range(0, tensor.shape[0], head_size):
        rows = tensor.rows(start, start + head_size)
        if ".attn_q." in name or ".attn_k." in name:
            # Transformers rotates row i of a head with row i + half. llama.cpp rotates neighbours.
            rows = rows[np.arange(head_size).reshape(2, -1).T.ravel()]
        pieces.append(gguf.quantize(rows, Q8_0) if _quantises(tensor) else rows)
    return np.concatenate(pieces)
