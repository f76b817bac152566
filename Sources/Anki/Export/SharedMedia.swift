import Platform
import UnicodeText

/// The files of a media folder that some notes need though no picture or sound in their fields names them: those of
/// their types, and their formulas as LaTeX drew them. The folder may serve a whole collection, whose other files must
/// not leave with these notes.
package struct SharedMedia {
  /// Anki's three marks for LaTeX, with what it puts around the text of each.
  private static let formulaMarks: [(open: String, close: String, before: String, after: String)] = [
    ("[latex]", "[/latex]", "", ""), ("[$]", "[/$]", "$", "$"),
    ("[$$]", "[/$$]", "\\begin{displaymath}", "\\end{displaymath}"),
  ]

  package private(set) var names: Set<String> = []
  private let folder: String
  private let present: [String]

  package init(folder: String) { (self.folder, present) = (folder, Files.names(in: folder)) }

  /// Takes the files that the types or the notes mention, and those that these mention in turn, as a style sheet does
  /// its fonts. By Anki's convention their names start with an underscore.
  package mutating func takeFiles(usedBy types: [NoteType], _ notes: [AnkiNote]) {
    var rest = present.filter { $0.begins("_") }
    var texts =
      types.flatMap { [$0.css] + $0.templates.flatMap { [$0.question, $0.answer] } }
      + notes.flatMap(\.fields).filter { $0.includes("_") }
    while !texts.isEmpty, !rest.isEmpty {
      let text = texts.joined(separator: "\n").percentDecoded
      let found = rest.filter(text.includes)
      names.formUnion(found)
      rest.removeAll(where: names.contains)
      texts = found.filter { ["css", "js", "html"].contains(Path.suffix(of: $0)) }.compactMap {
        Files.text(of: "\(folder)/\($0)")?.text
      }
    }
  }

  /// Takes the pictures of the notes' formulas. A gap inside a formula gives a picture for each card, whose name cannot
  /// be worked out here, so every such file is taken if these `areAll` the notes that have formulas.
  package mutating func takeFormulas(of notes: [AnkiNote], areAll: Bool) {
    let own = notes.filter(\.hasLaTeXPictures)
    guard !own.isEmpty else { return }
    let stems = Set(own.flatMap(\.fields).flatMap(Self.formulas).map { "latex-" + sha1($0) })
    names.formUnion(present.filter { $0.begins("latex-") && (areAll || stems.contains(Path.stem(of: $0))) })
  }

  /// Returns the text that Anki gives LaTeX for each formula in a field.
  private static func formulas(in field: String) -> [String] {
    formulaMarks.flatMap { mark in
      field.pieces(mark.open).dropFirst().compactMap { $0.cut(at: mark.close)?.before }.map { html in
        let lines = ["<br>", "<br />", "<div>"].reduce(html) { $0.substituting($1, "\n") }
        return mark.before + NoteWriter.plain(lines) + mark.after
      }
    }
  }
}
