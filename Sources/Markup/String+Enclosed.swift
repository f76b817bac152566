import UnicodeText

extension String {
  /// Replaces each stretch from an opener to its closer, unless `replacement` returns nil. `replacement` gets the
  /// result so far, and the text between the two delimiters.
  package func replacingEnclosed(
    from opener: String, to closer: String, with replacement: (_ before: String, _ inside: String) -> String?
  ) -> String {
    let pieces = pieces(opener)
    var result = pieces[0]
    for piece in pieces.dropFirst() {
      if let (inside, rest) = piece.cut(at: closer), let replaced = replacement(result, inside) {
        result += replaced + rest
      } else {
        result += opener + piece
      }
    }
    return result
  }
}
