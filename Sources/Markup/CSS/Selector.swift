import Platform
import UnicodeText

/// Which elements a rule of CSS is for.
struct Selector: Sendable {
  private indirect enum Condition: Sendable {
    case tag(String)
    case id(String)
    case className(String)
    /// The comparison is what stands before `=`, such as `^`; nil asks only that the attribute be there.
    case attribute(String, comparison: String?, value: String)
    case child(Int)
    case lastChild, empty, never
    case any([Selector], isNegated: Bool)
  }

  private enum Combinator: Unicode.Scalar, Sendable {
    case descendant = " "
    case child = ">"
    case adjacent = "+"
    case sibling = "~"
  }

  private static let mostSteps: Int = 32
  private static let deepestNesting: Int = 4

  /// The selector's compound parts, each with the combinator that joins it to the part before.
  private var steps: [(combinator: Combinator, conditions: [Condition])] = []
  /// The counts of ids, classes and tags, as the digits of one number.
  private(set) var specificity: Int = 0

  /// Something that every matching element has: an id after `#`, a class after `.`, or a tag. Nil if there is none.
  var key: String? {
    let keys = (steps.last?.conditions ?? []).compactMap { condition -> String? in
      switch condition {
      case .id(let id): "#" + id
      case .className(let name): "." + name
      case .tag(let tag): tag
      default: nil
      }
    }
    return keys.min()
  }

  /// The bits of `HTMLElement.nameBits` that an element must have in order to match.
  var nameBits: UInt64 {
    let nested = steps.indices.filter { step in
      steps[safe: step + 1].map { [.descendant, .child].contains($0.combinator) } ?? true
    }
    return nested.flatMap { steps[$0].conditions }.reduce(0) { nameBits, condition in
      switch condition {
      case .id(let name), .className(let name), .tag(let name): nameBits | HTMLElement.bit(of: name)
      default: nameBits
      }
    }
  }

  /// Whether the selector asks for a state that a card is never in, such as `:hover`.
  var neverMatches: Bool { steps.contains { $0.conditions.contains { if case .never = $0 { true } else { false } } } }

  /// Parses selectors separated by commas, leaving out any that cannot be understood.
  static func list(_ text: String, depth: Int = 0) -> [Selector] {
    var rest = ArraySlice(text.unicodeScalars)
    var selectors: [Selector] = []
    while !rest.isEmpty, depth < deepestNesting {
      if let selector = Selector(take(until: ",", from: &rest), depth: depth) { selectors.append(selector) }
    }
    return selectors
  }

  private init?(_ text: String, depth: Int) {
    var rest = ArraySlice(text.trimmed.unicodeScalars)
    var combinator = Combinator.descendant
    while !rest.isEmpty, steps.count < Self.mostSteps {
      var conditions: [Condition] = []
      while let first = rest.first, !first.isSpace, Combinator(rawValue: first) == nil {
        if first == "*" {
          rest = rest.dropFirst()
        } else {
          guard let condition = takeCondition(from: &rest, depth: depth) else { return nil }
          conditions.append(condition)
        }
      }
      steps.append((combinator, conditions))
      let between = rest.prefix { $0.isSpace || Combinator(rawValue: $0) != nil }
      rest = rest.dropFirst(between.count)
      combinator = between.first { !$0.isSpace }.flatMap(Combinator.init) ?? .descendant
    }
    guard rest.isEmpty, !steps.isEmpty else { return nil }
  }

  /// Whether the selector matches an element. Each element looked at takes one from `stepsLeft`, and at 0 nothing
  /// matches.
  func matches(_ element: HTMLElement, stepsLeft: inout Int) -> Bool {
    matches(element, step: steps.count - 1, stepsLeft: &stepsLeft)
  }

  private func matches(_ element: HTMLElement, step: Int, stepsLeft: inout Int) -> Bool {
    stepsLeft -= 1
    guard stepsLeft > 0, steps[step].conditions.allSatisfy({ Self.holds($0, of: element, stepsLeft: &stepsLeft) })
    else {
      return false
    }
    guard step > 0 else { return true }
    let combinator = steps[step].combinator
    var other = element
    while let next = combinator == .descendant || combinator == .child ? other.parent : other.previous {
      if matches(next, step: step - 1, stepsLeft: &stepsLeft) { return true }
      guard combinator == .descendant || combinator == .sibling, stepsLeft > 0 else { break }
      other = next
    }
    return false
  }

  private static func holds(_ condition: Condition, of element: HTMLElement, stepsLeft: inout Int) -> Bool {
    switch condition {
    case .tag(let tag): return element.tag == tag
    case .id(let id): return element.id == id
    case .className(let name): return element.classes.contains(name)
    case .child(let number): return element.place == number - 1
    case .lastChild: return element.isLast
    case .empty: return element.node.children().allSatisfy { !$0.isElement && $0.text == nil }
    case .never: return false
    case .any(let selectors, let isNegated):
      return selectors.contains { $0.matches(element, stepsLeft: &stepsLeft) } != isNegated
    case .attribute(let name, let comparison, let wanted):
      guard let value = element.node[name] else { return false }
      return switch comparison {
      case nil: true
      case "^", "|": value.begins(wanted)
      case "$": value.ends(wanted)
      case "*": value.includes(wanted)
      case "~": value.words.contains(wanted)
      default: value == wanted
      }
    }
  }

  // MARK: Parsing

  private mutating func takeCondition(from rest: inout ArraySlice<Unicode.Scalar>, depth: Int) -> Condition? {
    let sign = rest.first.flatMap { "#.[:".unicodeScalars.contains($0) ? rest.removeFirst() : nil }
    specificity += sign == "#" ? 1 << 20 : sign == nil ? 1 : 1 << 10
    if sign == "[" { return Self.attribute(Self.take(until: "]", from: &rest)) }
    if sign == ":", rest.first == ":" {
      rest = []
      return .never
    }
    let letters = rest.prefix { !$0.isASCII || $0.properties.isAlphabetic || $0.isDigit || $0 == "-" || $0 == "_" }
    rest = rest.dropFirst(letters.count)
    guard let name = String(String.UnicodeScalarView(letters)).nonEmpty else { return nil }
    switch sign {
    case "#": return .id(name)
    case ".": return .className(name)
    case ":":
      guard rest.first == "(" else { return Self.pseudoClass(name.lowercased()) }
      rest = rest.dropFirst()
      return function(name.lowercased(), of: Self.take(until: ")", from: &rest), depth: depth)
    default: return .tag(name.lowercased())
    }
  }

  private static func pseudoClass(_ name: String) -> Condition {
    switch name {
    case "first-child": .child(1)
    case "last-child": .lastChild
    case "empty": .empty
    case "root": .tag("html")
    case "checked": .attribute("checked", comparison: nil, value: "")
    case "link": .attribute("href", comparison: nil, value: "")
    default: .never
    }
  }

  private mutating func function(_ name: String, of argument: String, depth: Int) -> Condition {
    if name == "nth-child", let number = UInt16(argument.trimmed) { return .child(Int(number)) }
    guard ["not", "is", "where"].contains(name) else { return .never }
    let selectors = Self.list(argument, depth: depth + 1)
    specificity += (name == "where" ? 0 : selectors.map(\.specificity).max() ?? 0) - 1 << 10
    return .any(selectors, isNegated: name == "not")
  }

  private static func attribute(_ text: String) -> Condition {
    guard let (head, value) = text.cut(at: "=") else { return .attribute(text.trimmed, comparison: nil, value: "") }
    let name = head.trimmed.prefix { !"^$*~|".contains($0) }
    return .attribute(
      String(name).trimmed, comparison: String(head.trimmed.dropFirst(name.count)),
      value: value.trimmed.keeping { $0 != "\"" && $0 != "'" })
  }

  /// Consumes up to and including the next `closer` outside brackets, and returns what stood before it.
  private static func take(until closer: Unicode.Scalar, from rest: inout ArraySlice<Unicode.Scalar>) -> String {
    var depth = 0
    let inside = rest.prefix { scalar in
      if depth <= 0, scalar == closer { return false }
      if scalar == "(" || scalar == "[" { depth += 1 } else if scalar == ")" || scalar == "]" { depth -= 1 }
      return true
    }
    rest = rest.dropFirst(inside.count + 1)
    return String(String.UnicodeScalarView(inside))
  }
}
