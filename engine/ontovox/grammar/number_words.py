"""Numbers as they are said."""

_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"),
    *("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SCALES = ((10**9, "billion"), (10**6, "million"), (1000, "thousand"), (100, "hundred"))


def number_words(number: float) -> str:
    if number < 0:
        return f"minus {number_words(-number)}"
    whole, _, fraction = f"{number:.6f}".rstrip("0").partition(".")
    if fraction:
        return f"{number_words(int(whole))} point {digit_words(fraction)}"
    count = int(whole)
    for size, name in _SCALES:
        if count >= size:
            many, rest = divmod(count, size)
            following = f" {'and ' * (rest < 100)}{number_words(rest)}" if rest else ""
            return f"{number_words(many)} {name}{following}"
    return _SMALL[count] if count < 20 else _TENS[count // 10 - 2] + f" {_SMALL[count % 10]}" * (count % 10 > 0)


def digit_words(digits: str) -> str:
    return " ".join(_SMALL[int(digit)] for digit in digits)
