import Canvas
import Strokes

/// All that one frame of a pad shows.
struct PadPicture: Equatable {
  /// What a line is there for.
  enum Tone: Equatable {
    case ink
    /// A stroke that is being drawn or was just accepted. `dried` is how far its colour has turned to ink, from 0 to 1.
    case wet(dried: Double)
    case refused, hint
    /// The spot where a stroke that is shown begins.
    case start
  }

  struct Mark: Equatable {
    let stroke: Stroke
    let tone: Tone
    let opacity: Double

    init(_ stroke: Stroke, _ tone: Tone, opacity: Double = 1) {
      (self.stroke, self.tone, self.opacity) = (stroke, tone, opacity)
    }
  }

  /// The marks that do not move, from the bottom up. They are redrawn only when they change.
  var still: [Mark] = []
  var moving: [Mark] = []
}

extension Theme {
  var padGround: RGB { isLight ? RGB(0xF1EEE6) : sheetPalette.ground }

  func color(of tone: PadPicture.Tone) -> RGB {
    switch tone {
    case .ink: sheetPalette.ink
    case .wet(let dried): RGB(isLight ? 0x1F6FEB : 0x58A6FF).mixed(with: sheetPalette.ink, dried)
    case .refused: RGB(isLight ? 0xD73A3A : 0xFF6B6B)
    case .hint: RGB(isLight ? 0xF09A3E : 0xD98A1F)
    case .start: RGB(isLight ? 0x1A9F47 : 0x3FC760)
    }
  }
}
