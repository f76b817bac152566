import Content
import Platform
import UnicodeText

/// The simple part of mhchem's `\ce`, as ordinary LaTeX: counts, charges, states and arrows.
enum Chemistry {
  private static let arrows: KeyValuePairs<String, String> = [
    "<=>>": "⥂", "<<=>": "⥃", "<=>": "⇌", "<-->": "⇄", "<->": "↔", "->": "→", "<-": "←",
  ]

  static func latex(of source: String) -> String {
    let text = arrows.reduce(source.substituting("$", "")) { $0.substituting($1.key, $1.value) }
    let scalars = Array(text.unicodeScalars)
    var latex = ""
    var index = 0
    // Whether an atom or a bracket has just ended, so that a number counts it.
    var followsAtom = false
    func take(while isWanted: (Unicode.Scalar) -> Bool) -> String {
      let run = scalars[index...].prefix(while: isWanted)
      index = run.endIndex
      return String(String.UnicodeScalarView(run))
    }
    while let scalar = scalars[safe: index] {
      let next = scalars[safe: index + 1]
      if scalar.isDigit, followsAtom {
        latex += "_{\(take(while: \.isDigit))}"
        continue
      }
      index += 1
      switch scalar {
      case "^" where next == nil || next == " ": latex += "↑"
      case "v" where !followsAtom && (next == nil || next == " "): latex += "↓"
      case "^" where next != "{", "_" where next?.isDigit == true:
        latex += "\(scalar){\(take { $0.isDigit || (scalar == "^" && ($0 == "+" || $0 == "-")) })}"
      case "^", "_": latex += "\(followsAtom ? "" : "{}")\(scalar)\(take { $0 != "}" })"
      case "+" where followsAtom && endsSpecies(next), "-" where followsAtom && endsSpecies(next):
        latex += "^{\(scalar)}"
      case "→", "←", "↔", "⇌", "⇄", "⥂", "⥃":
        var arrow = String(scalar)
        for command in ["overset", "underset"] where scalars[safe: index] == "[" {
          arrow = "\\\(command){\\ce{\(take { $0 != "]" }.slice(from: 1))}}{\(arrow)}"
          index = min(index + 1, scalars.count)
        }
        latex += arrow
      case "\\": latex += "\\" + take(while: Token.isLetter)
      case "." where followsAtom, "*": latex += "·"
      case "#": latex += "≡"
      default: latex.unicodeScalars.append(scalar)
      }
      guard scalar != Marker.clozeStart, scalar != Marker.clozeEnd else { continue }
      followsAtom = Token.isLetter(scalar) || ")]}".unicodeScalars.contains(scalar)
    }
    return "\\mathrm{\(latex)}"
  }

  /// Whether a species ends before `next`, which makes the sign before it a charge rather than a bond or a sum.
  private static func endsSpecies(_ next: Unicode.Scalar?) -> Bool {
    next.map { " ()]/,".unicodeScalars.contains($0) || $0 == Marker.clozeEnd } ?? true
  }
}
