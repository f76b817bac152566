import Content
import Platform
import UnicodeText

/// Making a card of a sense, in whatever fields its deck has.
extension Sense {
  private enum Part: CaseIterable {
    case word, meaning, reading, furigana, example
    /// A field that is left unfilled, such as a recording or the translation of the example.
    case other

    /// The words in a field's name that point to this part. The parts are tried from the last case to the first.
    var signs: [String] {
      switch self {
      case .word: "word expression vocab term kanji wort 単語".words
      case .meaning: "meaning def gloss translation english bedeutung 意味".words
      case .reading: "reading kana pronunc 読み".words
      case .furigana: ["furigana"]
      case .example: []
      case .other: "audio sound picture image pitch freq notes hint tags".words
      }
    }

    /// Guesses a field's part from its name, and fails if the name does not tell.
    init?(of field: Field) {
      let name = field.name.searchFolded
      let found = Self.allCases.last { $0.signs.contains(where: name.includes) }
      if Extra.namesExample(name) || name.includes("sent") {
        self = found == nil || found == .word ? .example : .other
      } else {
        guard let part = field.role == .pronunciation && found != .furigana ? .reading : found else { return nil }
        self = part
      }
    }
  }

  /// Returns those of `fields` that the sense fills, with their texts. A field's name counts for more than its side,
  /// since a back may start with furigana. A reading or an example that has no field goes on the back if `isFixed`, as
  /// in an Anki note type, and otherwise is named in `leftOut`.
  package func filling(_ fields: [Field], example: String = "", isFixed: Bool) -> (fields: [Field], leftOut: [String]) {
    let parts = fields.map(Part.init)
    var (front, back) = (fields.firstIndex { $0.role == .question }, fields.firstIndex { $0.role == .answer })
    let isTurned = language != "en" && back.flatMap { Languages.code(namedIn: fields[$0].name) } == language
    if isTurned, front.map({ parts[$0] }) != .word { swap(&front, &back) }
    let word = front.flatMap { parts[$0] == .example ? parts.firstIndex(of: .word) : nil } ?? front
    let isBackFree = back.map { $0 != word && (!isFixed || [nil, .meaning, .word].contains(parts[$0])) } == true
    let meaning = (isBackFree ? back : parts.indices.first { parts[$0] == .meaning && $0 != word }) ?? back
    var texts: [Int?: [String]] = [word: [self.word]]
    texts[meaning, default: []].append(text)
    func place(of part: Part) -> Int? { parts.indices.first { parts[$0] == part && texts[$0] == nil } }
    let furigana = isFixed ? place(of: .furigana) : nil
    if let furigana { texts[furigana] = [reading.flatMap { $0.isKana ? "\(self.word)[\($0)]" : nil } ?? self.word] }
    let spoken = place(of: .reading) ?? place(of: .furigana)
    // A front that shows the sentence must not be empty.
    let shown = example.nonEmpty ?? (word == front ? "" : self.word)
    var leftOut: [String] = []
    for (own, place, name) in [
      (furigana == nil || spoken != nil ? reading ?? "" : "", spoken, "reading"),
      (shown, place(of: .example), "sentence"),
    ]
    where !own.isEmpty {
      if place == nil, !isFixed {
        leftOut.append(name)
      } else {
        texts[place ?? (fields[safe: meaning ?? -1]?.role == .question ? word : meaning), default: []].append(own)
      }
    }
    if let spoken, texts[spoken] == nil { texts[spoken] = [] }
    let filled = fields.indices.compactMap { place in
      texts[place].map { Field(fields[place].role, name: fields[place].name, $0.joined(separator: "\n")) }
    }
    return (filled, leftOut)
  }
}
