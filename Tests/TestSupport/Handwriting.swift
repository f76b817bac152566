import Gestures
import Platform
import Strokes

/// The file that the build has packed, where the library finds it too.
package func packedStrokes() throws -> StrokeBook {
  try StrokeBook(path: "\(Path.folder(of: Path.folder(of: ThisProcess.executable ?? "")))/share/kuchi/strokes")
}

package func strokes(of character: Character) throws -> [Stroke] {
  guard let letter = try packedStrokes().letter(character) else { throw Failure("\(character) has no strokes") }
  return letter.strokes
}

extension Stroke {
  /// The cells that a pointer reports on its way, on a pad of so many rows and twice as many columns.
  package func cells(rows: Int) -> [(column: Int, row: Int)] {
    let all = points.map { (column: Int($0.x * Double(2 * rows)), row: Int($0.y * Double(rows))) }
    return all.indices.filter { $0 == 0 || all[$0] != all[$0 - 1] }.map { all[$0] }
  }

  /// As the pad hears of it from those cells.
  package func reported(rows: Int) -> Stroke {
    Stroke(cells(rows: rows).map { Point(column: $0.column, row: $0.row) * (0.5 / Double(rows)) })
  }
}
