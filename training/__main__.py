"""`python -m training`: see README.md beside this file."""

import argparse
from pathlib import Path

import cv2
import torch

from extractors.viet.strip import DIGITS, TEXT

from .export import export
from .fit import fit
from .glyphs import TypeCase
from .language import write_english_words, write_language_model
from .pen import Pen
from .samples import Sampler
from .texts import Writer, read_paragraphs


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description="Train the `viet` OCR engine.")
    parser.add_argument("--text", type=Path, required=True, help="folder of Vietnamese text files, plain or .xz")
    parser.add_argument("--english", type=Path, required=True, help="folder of English text files")
    parser.add_argument("--pdfs", type=Path, required=True, help="folder of born-digital PDFs, for their glyphs")
    parser.add_argument(
        "--mnist", type=Path, required=True, help="CSV of handwritten digits: 784 pixels, then the digit"
    )
    parser.add_argument("--fonts", type=Path, default=Path("/usr/share"), help="folder to look for fonts under")
    parser.add_argument("--work", type=Path, default=Path("build/training"), help="checkpoints; a rerun resumes")
    parser.add_argument("--out", type=Path, default=Path("extractors/viet/models"))
    parser.add_argument("--text-steps", type=int, default=24_000)
    parser.add_argument("--digit-steps", type=int, default=14_000)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(options.threads)
    torch.set_flush_denormal(True)
    for folder in (options.work, options.out):
        folder.mkdir(parents=True, exist_ok=True)
    vietnamese, case = read_paragraphs(options.text), TypeCase(options.fonts, options.pdfs)
    write_language_model(vietnamese, options.out / "syllables.npz")
    write_english_words(english := read_paragraphs(options.english), options.out / "english.npz")
    writer, pen = Writer(vietnamese, english), Pen(case.hands, options.mnist)
    for form, steps in ((TEXT, options.text_steps), (DIGITS, options.digit_steps)):
        sampler = Sampler(case, writer, pen, form)
        network = fit(form, sampler, steps, options.seed, options.work / f"{form.name}.pt")
        export(network, form, options.out / f"{form.name}.onnx", quantise_with=sampler if form is TEXT else None)


if __name__ == "__main__":
    main()
