import Platform
import UnicodeText

/// The entries that one German word could be a form of: by the dictionary's own forms, and by the regular endings.
struct GermanForms {
  /// A word, with the grammatical hints that its sentence gives.
  struct Use: Hashable {
    var text: String
    /// Whether capitalisation marks the word as a noun. Nil where it cannot tell, as at the start of a sentence.
    var isNoun: Bool?
    var followsSubject: Bool = false
    /// Whether the word's clause has a pronoun such as `sich`. Nil for a word on its own.
    var mayBeReflexive: Bool?
    /// Whether the word's clause has a form of `haben`, `sein` or `werden`, as a participle needs.
    var mayBeParticiple: Bool = true
    /// Whether the word starts its clause, as an imperative does.
    var mayBeCommand: Bool = false
  }

  /// The separable particles that a verb can leave at the end of its clause.
  static let particles: Set<String> = Set(
    """
    ab an auf aus bei dar davon dazu durch ein empor entgegen entlang fest fort frei gegenüber heim her herab heran \
    herauf heraus herbei herein herüber herum herunter hervor hin hinab hinauf hinaus hinein hinüber hinunter hinzu hoch \
    los mit nach nieder raus rein runter statt teil über um umher unter vor voran voraus vorbei vorüber wahr weg weiter \
    zu zurecht zurück zusammen
    """.words)
  /// Prefixes whose verbs have no `ge` in the participle.
  private static let unstressedPrefixes: [String] = "be emp ent er miss zer durch um voll".words
  private static let nounEndings: [String] = "n en e s es er ern".words
  private static let adjectiveEndings: [String] = "e en er em es".words
  private static let verbEndings: [String] = "e st est t et te ete ten eten test tet n en end".words

  let headwords: Headwords

  func matches(for use: Use) throws -> [Match] {
    let key = Entry.key(of: use.text)
    var found = try entries(under: key, of: nil, cost: 0) + adjectives(for: key)
    for stem in Self.stems(of: key, without: Self.nounEndings) {
      found += try entries(under: stem, of: .noun, cost: 30)
    }
    found += try verbs(for: key, isListed: !found.isEmpty && !use.mayBeCommand)
    // A lower-case word cannot be a noun, but a capitalised one may be a verb or an adjective used as a noun.
    return found.filter { use.isNoun != false || !$0.word.isCapitalised }.map {
      $0.worse(by: cost(of: $0, in: use, key: key))
    }
  }

  private func cost(of match: Match, in use: Use, key: String) -> Int {
    let traits = match.entry.traits
    var cost = 0
    if match.word.isCapitalised != use.isNoun ?? false { cost += use.isNoun == nil ? 25 : 160 }
    // `Maße` and `Masse` have one key.
    if Entry.key(of: match.word) == key, match.word.lowercased() != use.text.lowercased() { cost += 20 }
    if !use.mayBeParticiple, traits.contains(.verb), key.begins("ge"), !match.word.begins("ge") { cost += 40 }
    if use.followsSubject, !traits.contains(.verb) { cost += 25 }
    if traits.contains(.reflexive) { cost += use.mayBeReflexive.map { $0 ? -18 : 25 } ?? 5 }
    return cost
  }

  /// Returns the adjectives that `key` could be a form of, and the verbs too, since participles take the same endings.
  private func adjectives(for key: String) throws -> [Match] {
    let stems = Self.stems(of: key, without: Self.adjectiveEndings)
    var found: [Match] = []
    for stem in stems {
      found += try entries(under: stem, of: .adjective, cost: 8)
      guard Self.mayBeParticiple(stem) else { continue }
      found += try headwords.entries(withForm: stem).filter { $0.traits.contains(.verb) }.map { Match($0, adding: -30) }
    }
    for stem in stems + [key] {
      // `dunkle` is from `dunkel`, and `leisen` from `leise`.
      let plain: [String] = ["\(stem.dropLast())e\(stem.suffix(1))", stem + "e"]
      for form in plain + Self.stems(of: stem, without: ["er", "st", "est"]) where form != key {
        found += try entries(under: form, of: .adjective, cost: 25)
      }
    }
    return found
  }

  /// Returns the verbs that `key` could be a form of. If `isListed`, the word already has a match, and is not tried as
  /// a bare imperative such as `geh`.
  private func verbs(for key: String, isListed: Bool) throws -> [Match] {
    func verbs(among entries: [Entry], cost: Int) -> [Match] {
      entries.filter { $0.traits.contains(.verb) || ($0.traits.isEmpty && !$0.word.isCapitalised) }.map {
        Match($0, adding: -cost)
      }
    }
    let inner = ["zu", "ge"].compactMap { mark in
      key.cut(at: mark).flatMap { ($0.isEmpty && mark == "ge") || Self.particles.contains($0) ? $0 + $1 : nil }
    }
    let stems = ([key] + inner).flatMap { Self.stems(of: $0, without: Self.verbEndings) }
    // `sammle` is from `sammeln`, and `geh` from `gehen`.
    let shortened: [String] = (key.ends("le") ? ["\(key.dropLast(2))eln"] : []) + (isListed ? [] : [key + "en"])
    let infinitives: [String] = stems.flatMap { [$0 + "en", $0 + "n"] } + shortened
    let regular = verbs(among: try infinitives.uniqued().flatMap(headwords.entries(under:)), cost: 18)
    guard regular.isEmpty else { return regular }
    // A strong verb's past is listed only in the singular.
    return verbs(
      among: try Self.stems(of: key, without: ["en", "n", "st", "t", "est", "et"]).flatMap(
        headwords.entries(withForm:)), cost: 30)
  }

  /// Returns the entries that have `key` as their headword or as a listed form. Where a verb and another word share a
  /// spelling, the form goes to the verb: `ist` belongs to the verb `sein`, not the pronoun.
  private func entries(under key: String, of kind: Entry.Traits?, cost: Int) throws -> [Match] {
    let heads = try headwords.entries(withForm: key)
    let verbs = Set(heads.filter { $0.traits.contains(.verb) }.map(\.word))
    let inflected = heads.filter { $0.traits.contains(.verb) || !verbs.contains($0.word) }
    let all =
      try headwords.entries(under: key).map { Match($0, adding: -cost) }
      + inflected.map { Match($0, adding: -cost - 12) }
    guard let kind else { return all }
    return all.filter {
      $0.entry.traits.isEmpty ? $0.word.isCapitalised == (kind == .noun) : $0.entry.traits.contains(kind)
    }
  }

  private static func mayBeParticiple(_ stem: String) -> Bool {
    if ["nd", "iert"].contains(where: stem.ends) { return true }
    return ["t", "n"].contains(where: stem.ends)
      && (stem.includes("ge") || unstressedPrefixes.contains(where: stem.includes))
  }

  private static func stems(of key: String, without endings: [String]) -> [String] {
    endings.filter { key.ends($0) && key.count >= $0.count + 2 }.map { String(key.dropLast($0.count)) }
  }
}
