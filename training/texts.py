"""What training lines say."""

import lzma
import re
import string
import unicodedata
from collections import defaultdict
from pathlib import Path
from random import Random

from etl.vietnamese.names import BODY_WORDS, FAMILY_NAMES, PROVINCES
from etl.vietnamese.syllables import ACCENTED, all_syllables
from extractors.viet.strip import TEXT

_FAMILY_NAMES = [FAMILY_NAMES[0], *FAMILY_NAMES[:21]]
_PLACES = "Hà Nội,Đà Nẵng,Huế,Cần Thơ,Hải Phòng,Đắk Lắk,Lào Cai,Nghệ An,TP. Hồ Chí Minh,Quảng Ngãi,Bến Tre,Phú Thọ"
_MIDDLE_NAMES = "Văn Thị Hữu Đức"
_OFFICE_WORDS = (
    "kính mời,trân trọng,giấy mời,công văn,tờ trình,hỏa tốc,thượng khẩn,đồng chí,buổi sáng,buổi chiều,khẩn trương,"
    "chánh văn phòng,tỉnh ủy,thành ủy,hiệu trưởng,sinh viên,đôn đốc,quán triệt,chấn chỉnh,đẩy mạnh,vướng mắc,nêu trên"
)
_RARE_WORDS = (
    "đột quỵ,kiết lỵ,tỉnh lỵ,huyện lỵ,quận lỵ,đố kỵ,kiêng kỵ,kỵ binh,tỵ nạn"  # ỵ is too rare in laws to be counted
)
_CODE_PARTS = "QĐ NĐ NQ TT TB KH BC CV CT HD GM TTr TTg CP UBND HĐND BTC BGDĐT VP TW QH15 SYT KT&ĐT"
_UNITS = "% m² m³ km² °C kg đồng đ VNĐ ha h m cm USD triệu tỷ đồng/kg đồng/m² đ/lít km/h lần/năm"
_SET_PHRASES = (
    "CỘNG HÒA XÃ HỘI CHỦ NGHĨA VIỆT NAM|CỘNG HOÀ XÃ HỘI|Độc lập - Tự do - Hạnh phúc|Độc lập – Tự do – Hạnh phúc"
    "|Nơi nhận:|"
    "Kính gửi:|- Lưu: VT,|- Như trên;|TM. ỦY BAN NHÂN DÂN|KT. CHỦ TỊCH|PHÓ GIÁM ĐỐC|V/v|(để b/c);|./."
    "|TL. BỘ TRƯỞNG|PGS.TS."
)
_FIXES = str.maketrans({"’": "'", "‘": "'", "…": "...", "—": "–", "Ð": "Đ", "\xa0": " "})
HAND_START, HAND_END = "\x02", "\x03"  # around digits that a clerk fills in


def read_paragraphs(folder: Path) -> list[str]:
    """The lines of every text file (plain or .xz) in `folder`."""
    texts = []
    for path in sorted(folder.iterdir()):
        with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8") as file:
            texts.append(unicodedata.normalize("NFC", file.read()).translate(_FIXES))
    return [" ".join(line.split()) for text in texts for line in text.splitlines() if re.search(r"\w", line)]


class Writer:
    def __init__(self, vietnamese: list[str], english: list[str]) -> None:
        unknown = re.compile(f"[^{re.escape(TEXT.alphabet[1:])}]")
        self._vietnamese = unknown.sub("", " ".join(vietnamese)).split()
        self._english = unknown.sub("", " ".join(english)).split()
        self._syllables = sorted(all_syllables())
        self._common = sorted({w.lower() for w in self._vietnamese} & all_syllables())
        self._with_letter: dict[str, list[str]] = defaultdict(list)
        for syllable in self._syllables:
            for letter in set(syllable) & set(ACCENTED):
                self._with_letter[letter].append(syllable)
        self._letters = sorted(self._with_letter)

    def line(self, rng: Random) -> str:
        """About 50 characters, of one kind or of several."""
        kinds = (self._prose, self._rare_words, self._name, self._figure, self._codes, self._english_words, self._signs)
        weights, text = (36, 27, 6, 9, 9, 11, 2), ""
        if rng.random() < 0.12:
            text = rng.choice(("- ", "- ", "– ", "+ ", "• ", "* ", "a) ", "đ) ", "1. ", "II. ", "IV. ", "2.1. "))
        capitals = rng.random() < 0.22
        while len(text) < 50:
            part = rng.choices(kinds, weights)[0](rng)
            if rng.random() < 0.1:  # đồng/kg, và/hoặc, Thái Bình-Hưng Yên
                part = part.replace(" ", rng.choice("///-"), 1)
            text += (part.upper() if capitals else part) + " "
        return text

    def header_line(self, rng: Random) -> str:
        """A number line or a date line, with the parts that are filled in marked."""

        def filled(digits: str, share: float) -> str:
            before, after = (rng.choice(("", " ", " ", "  ")) for _ in range(2))
            return before + HAND_START + digits + HAND_END + after if rng.random() < share else f" {digits} "

        year = str(rng.randint(1995, 2039))
        if rng.random() < 0.5:
            serial = "".join(rng.choices(string.digits, k=rng.choice((1, 2, 2, 3, 3, 4, 4, 5))))
            number = filled(serial, 0.88).rstrip(" " * rng.randint(0, 1)) if rng.random() < 0.96 else "     "
            label = rng.choice(("Số:", "Số:", "Số:", "Số :", "Số"))
            return label + number + rng.choice(("/", "/", f"/{year}/", f"/{year}/", "-")) + self._code(rng)
        day, month = (f"{rng.randint(1, top):0{rng.randint(1, 2)}}" for top in (31, 12))
        if rng.random() < 0.15:
            year = year[: (cut := rng.randint(2, 3))] + HAND_START + year[cut:] + HAND_END
        day = filled(day, 0.88) if rng.random() < 0.96 else "     "
        line = f"{rng.choice(_PLACES.split(','))}, ngày{day}tháng{filled(month, 0.65)}năm {year}"
        return line[line.index("ngày") if rng.random() < 0.8 else 0 :]

    def _prose(self, rng: Random) -> str:
        start = rng.randrange(len(self._vietnamese))
        text = " ".join(self._vietnamese[start : start + rng.randint(3, 8)])
        return text.title() if rng.random() < 0.05 else text

    def _rare_words(self, rng: Random) -> str:
        words = []
        for _ in range(rng.randint(2, 5)):
            word = rng.choice(self._common if rng.random() < 0.6 else self._with_letter[rng.choice(self._letters)])
            words.append(word.capitalize() if rng.random() < 0.25 else word)
        return rng.choice(
            ("{}", "{}", "{}", "{},", "{};", "{}.", "{}:", "({})", "“{}”", '"{}"', "{} -", "{}...", "{}?")
        ).format(" ".join(words))

    def english(self, rng: Random) -> str:
        return " ".join(self._english_words(rng) for _ in range(5))

    def names(self, rng: Random) -> str:
        return "   ".join(self._person(rng) for _ in range(3))

    def _name(self, rng: Random) -> str:
        if rng.random() < 0.35:
            return rng.choice(_SET_PHRASES.split("|"))
        return self._person(rng)

    def _person(self, rng: Random) -> str:
        given = [rng.choice(self._common).capitalize() for _ in range(rng.randint(1, 3))]
        return " ".join([rng.choice(_FAMILY_NAMES), *given])

    @staticmethod
    def _figure(rng: Random) -> str:
        def digits(most: int) -> str:
            return "".join(rng.choices("00123456789", k=rng.randint(1, most)))

        forms = (
            digits(4),
            f"{rng.randint(1, 10 ** rng.randint(3, 9)):,}".replace(",", rng.choice("..,")),
            f"{digits(3)}{rng.choice(',.')}{digits(2)}",
            f"{digits(2)}/{digits(2)}/{rng.randint(1980, 2039)}",
            f"{digits(3)}{rng.choice(('', ' '))}{rng.choice(_UNITS.split())}",
            f"{digits(3)} {rng.choice('×≤≥±+-–=<>:x')} {digits(3)}",
            f"{rng.choice('§(0-+')}{digits(4)}{rng.choice(').h:-g')}{digits(3)}",
        )
        return rng.choice(forms) + rng.choice(("", "", "", ",", ";", "   "))

    @staticmethod
    def _code(rng: Random) -> str:
        def part() -> str:
            invented = "".join(rng.choices(string.ascii_uppercase + "ĐĐTTCHN", k=rng.randint(2, 5)))
            return rng.choice(_CODE_PARTS.split()) if rng.random() < 0.45 else invented

        return "-".join(part() for _ in range(rng.randint(1, 3)))

    def _codes(self, rng: Random) -> str:
        a, b = (re.sub(r"\W", "", rng.choice(self._english)).lower() for _ in range(2))
        site = b + rng.choice((".gov.vn", ".edu.vn", ".com", ".vn", ".org"))
        number = f"{rng.randint(1, 10 ** rng.randint(1, 4))}/{rng.choice(('', f'{rng.randint(1990, 2039)}/'))}"
        addresses = (
            f"{a}{rng.choice(('', '.', '_'))}{rng.randint(0, 99)}@{site}",
            f"{a}@{site}",
            f"https://www.{site}/{a}",
        )
        roman = "".join(rng.choices("IIIVX", k=rng.randint(1, 3)))
        return rng.choice(
            (number + self._code(rng),) * 3 + (self._code(rng) + ",",) * 3 + (rng.choice(addresses),) * 2 + (roman,)
        )

    def _english_words(self, rng: Random) -> str:
        start = rng.randrange(len(self._english))
        return " ".join(self._english[start : start + rng.randint(2, 6)])

    @staticmethod
    def _signs(rng: Random) -> str:
        return "".join(rng.choices(TEXT.alphabet[1:96] + TEXT.alphabet[-12:], k=rng.randint(3, 8)))


def office_phrases() -> list[str]:
    """Names and set phrases that office papers are full of, and laws lack."""
    names = [f"{family} {middle}" for family in _FAMILY_NAMES for middle in _MIDDLE_NAMES.split()]
    return [
        *_SET_PHRASES.split("|"),
        *PROVINCES,
        *BODY_WORDS,
        *_OFFICE_WORDS.split(","),
        *_RARE_WORDS.split(","),
        *names,
    ]
