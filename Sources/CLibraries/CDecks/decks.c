#include "decks.h"

#include <string.h>

static const unsigned char phrases[] = {
#embed "../../../decks/japanese-phrases.tsv"
    , 0};
static const unsigned char hiragana[] = {
#embed "../../../decks/hiragana.tsv"
    , 0};
static const unsigned char katakana[] = {
#embed "../../../decks/katakana.tsv"
    , 0};
static const unsigned char words[] = {
#embed "../../../decks/japanese-words.tsv"
    , 0};
static const unsigned char kanji[] = {
#embed "../../../decks/first-kanji.tsv"
    , 0};
static const unsigned char spanish[] = {
#embed "../../../decks/spanish-words.tsv"
    , 0};
static const unsigned char capitals[] = {
#embed "../../../decks/world-capitals.tsv"
    , 0};

static const struct {
  const char *file;
  const unsigned char *text;
} decks[] = {
    {"japanese-phrases", phrases}, {"hiragana", hiragana},     {"katakana", katakana},       {"japanese-words", words},
    {"first-kanji", kanji},        {"spanish-words", spanish}, {"world-capitals", capitals},
};

const char *kuchi_deck(const char *file) {
  for (size_t i = 0; i < sizeof decks / sizeof *decks; i++) {
    if (strcmp(decks[i].file, file) == 0) return (const char *)decks[i].text;
  }
  return NULL;
}
