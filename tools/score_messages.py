"""Rebuild datasets/spam.csv, by asking small language models about every message.

    uv run --group models python tools/score_messages.py SMSSpamCollection

The argument is the file in UCI's archive (doi:10.24432/C5CC84). The models come from the Hugging
Face hub. No message is written out, since they hold names and phone numbers.
"""

import argparse
import csv
from pathlib import Path

import torch
from tqdm import tqdm
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

OUTPUT = Path(__file__).parent.parent / "rocpr/datasets/spam.csv"
SPAM = "Text message: {}\n\nIs this text message spam? Answer yes or no."
OFFER = "Text message: {}\n\nIs this an advertisement or a prize offer? Answer yes or no."
JUDGES = {
    "small_model": ("google/flan-t5-small", OFFER),
    "is_spam": ("google/flan-t5-base", SPAM),
    "is_offer": ("google/flan-t5-base", OFFER),
}
BATCH = 32


def chance_of_yes(name: str, prompt: str, messages: list[str]) -> dict[str, float]:
    """The model's probability that its answer starts with yes, given that it is yes or no."""
    tokenizer, model = (
        kind.from_pretrained(name) for kind in (AutoTokenizer, AutoModelForSeq2SeqLM)
    )
    words = [tokenizer.encode(word)[0] for word in ("yes", "Yes", "no", "No")]
    distinct = sorted(set(messages), key=lambda text: (len(tokenizer.encode(text)), text))
    scores: list[float] = []
    for start in tqdm(range(0, len(distinct), BATCH), name):
        prompts = [prompt.format(text) for text in distinct[start : start + BATCH]]
        nothing_yet = torch.full((len(prompts), 1), model.config.decoder_start_token_id)
        with torch.inference_mode():
            asked = tokenizer(prompts, padding=True, return_tensors="pt")
            logits = model(**asked, decoder_input_ids=nothing_yet).logits[:, 0, words]
        scores += logits.softmax(1)[:, :2].sum(1).tolist()
    return dict(zip(distinct, scores))


def campaign_of(message: str) -> str:
    """Copies of a message differ in their numbers, their punctuation and their endings."""
    return "".join(filter(str.isalpha, message.lower()))[:40]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("messages", type=Path)
    lines = parser.parse_args().messages.read_text(encoding="utf-8").rstrip("\n").split("\n")
    rows = [line.split("\t", 1) for line in lines]
    scores = [chance_of_yes(*judge, [text for _, text in rows]) for judge in JUDGES.values()]
    campaigns: dict[str, int] = {}
    with OUTPUT.open("w", encoding="ascii", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["label", "campaign", "length", *JUDGES])
        for label, text in rows:
            number = campaigns.setdefault(campaign_of(text), len(campaigns) + 1)
            writer.writerow([label, number, len(text), *(f"{s[text]:.4f}" for s in scores)])
