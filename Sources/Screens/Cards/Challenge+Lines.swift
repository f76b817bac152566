import Content
import Learning
import UnicodeText

extension Challenge {
  /// The question on one line. A question that is only a picture or a sound is given as its file's name.
  var questionLine: String {
    let line = asked.oneLine.nonEmpty ?? question.media.first?.name ?? ""
    // The cards of one occlusion differ only in the mask that they ask about.
    guard let mask = question.media.first(where: \.isMasked)?.masks.firstIndex(where: { $0.state == .asked })
    else { return line }
    return "\(line) · mask \(mask + 1)"
  }

  var answerLine: String { choiceText ?? answer.media.first?.name ?? "" }

  /// The pronunciation on one line; nil if there is none, or if it only repeats the side that it belongs to.
  var pronunciationLine: String? {
    guard let line = pronunciation?.collapsed.nonEmpty else { return nil }
    return line == (isReversed ? answerLine : questionLine) ? nil : line
  }
}
