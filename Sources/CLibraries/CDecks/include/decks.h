#ifndef KUCHI_DECKS_H
#define KUCHI_DECKS_H

/// The text of a file in `decks/`, by its name without the extension; NULL if it is not embedded.
const char *kuchi_deck(const char *file);

#endif
