"""Hides one word in twenty of the CMU dictionary, and scores the guesses for them."""

import random
import time

from rapidfuzz.distance import Levenshtein

from ontovox.speech.pronouncing import Pronouncer, dictionary


def score(count=None, seed=1):
    words = [word for word in dictionary() if word.isalpha() and len(word) > 1]
    hidden = random.Random(seed).sample(words, len(words) // 20)
    unknown = set(hidden)
    guesser = Pronouncer({word: ways for word, ways in dictionary().items() if word not in unknown})
    errors = phones = right = 0
    for word in hidden[:count]:
        guess = guesser.ways(word)[0].split()
        distance, length = min(
            (Levenshtein.distance(guess, way.split()), len(way.split())) for way in dictionary()[word]
        )
        errors, phones, right = errors + distance, phones + length, right + (not distance)
    return len(hidden[:count]), 1 - errors / phones, right / len(hidden[:count])


if __name__ == "__main__":
    words, phone_accuracy, word_accuracy = score()
    print(f"{words:,} words: {phone_accuracy:.1%} of phones and {word_accuracy:.1%} of words right")
    print(f"{time.process_time():.1f} s of CPU")
