"""Fetches SmolLM2-135M-Instruct and writes it as the GGUF file that llama-server loads, for the tests."""

import json
import sys
from pathlib import Path

import gguf
import numpy as np
from huggingface_hub import snapshot_download


def _describe(writer: gguf.GGUFWriter, source: Path, config: dict[str, int]) -> None:
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    tokenizer = json.loads((source / "tokenizer.json").read_text(encoding="utf-8"))
    vocabulary, special = tokenizer["model"]["vocab"], {token["id"] for token in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(sorted(vocabulary, key=vocabulary.get))
    writer.add_token_types([3 if index in special else 1 for index in range(len(vocabulary))])
    gguf.SpecialVocab(source, load_merges=True).add_to_gguf(writer)
    writer.add_add_bos_token(False)


def main(target: str) -> None:
    wanted = ["*.json", "model.safetensors", "merges.txt"]
    source = Path(snapshot_download("HuggingFaceTB/SmolLM2-135M-Instruct", allow_patterns=wanted))
    config, writer = json.loads((source / "config.json").read_text()), gguf.GGUFWriter(target, "llama")
    _describe(writer, source, config)
    raw = np.memmap(source / "model.safetensors", mode="r")
    start = 8 + int(raw[:8].view("<u8")[0])
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    rotary = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    tensors = {name: facts for name, facts in json.loads(bytes(raw[8:start])).items() if name != "__metadata__"}
    for name, facts in tensors.items():
        first, last = (start + offset for offset in facts["data_offsets"])
        weights = np.array((raw[first:last].view("<u2").astype("<u4") << 16).view("<f4").reshape(facts["shape"]))
        if heads := rotary.get(name.split(".")[-2]):
            weights = weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)
        kind = None if weights.ndim == 1 else gguf.GGMLQuantizationType.Q8_0
        packed = weights if kind is None else gguf.quantize(weights, kind)
        writer.add_tensor(names.get_name(name, try_suffixes=(".weight",)), packed, raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    main(sys.argv[1])
