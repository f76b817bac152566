import Gestures
import Platform
import UnicodeText

/// Each action's keys under the settings `key.ACTION` and `remembered_side`.
package struct KeyTable: Equatable, Sendable {
  /// Two actions that apply at once and have one key.
  package struct Clash: Error, CustomStringConvertible {
    package let actions: [Action]
    let key: Key

    package var description: String {
      "\(actions[0].rawValue) and \(actions[1].rawValue) cannot both have the key '\(key.name)'; give one of them another"
    }
  }

  package static let prefix: String = "key."

  private static let everywhere: [Action] = [.quit, .help, .more, .nextTab, .previousTab, .redate]
  /// The actions whose keys act as ↓ and ↑ wherever a screen has no other use for those keys.
  private static let arrowActions: [Action] = [.down, .up]
  /// The actions that give up a usual key, instead of clashing, when the learner assigns it to another action.
  private static let yielding: [Action] = [
    .bury, .details, .copy, .changeAsked, .mine, .occlude, .fill, .attach, .skipWord, .studyMade, .write, .strokeOrder,
    .newMask, .moveMask, .sizeMask, .group, .ungroup, .label, .heading, .otherMasks, .findLabels,
  ]
  private static let cardActions: [Action] = [
    .editHere, .edit, .setAside, .bury, .flag, .flagColor, .addTag, .addCard, .undo, .pronounce, .zoom, .occlude,
  ]
  /// The editor's actions. They run while a text field has the focus, so they need keys that the field does not take.
  private static let editorActions: [Action] = [
    .saveNote, .newLine, .cloze, .pickDeck, .pickType, .useEditor, .editDuplicate, .fill, .attach,
  ]
  /// For each screen, the actions that can apply on it together.
  private static let screens: [[Action]] = [
    [
      .good, .again, .hard, .easy, .reveal, .later, .hint, .extras, .lesson, .turn, .larger, .smaller, .openMedia,
      .details, .copy, .write, .strokeOrder,
    ]
      + cardActions,
    [
      .undo, .turn, .addCard, .cram, .cramMissed, .moreNewCards, .anotherDeck, .lesson, .challenge, .nextDeck,
      .allDecks, .mine, .write,
    ],
    Action.answers + [.overrule, .changeMode, .changeAsked, .newQuiz, .pronounce, .proceed, .strokeOrder],
    [.playAgain, .practise, .anotherDeck, .changeMode, .changeAsked, .newQuiz],
    [
      .search, .addCard, .cram, .exam, .hardest, .export, .rename, .readingOptions, .chooseExtras, .reset, .remove,
      .newDeck,
      .openFile, .importFile, .link, .undo, .mine, .occlude,
    ],
    [
      .search, .removeTag, .move, .reschedule, .setField, .reset, .remove, .mark, .markRange, .markAll, .studyThese,
      .cram, .tags, .sort,
    ]
      + cardActions,
    editorActions,
    [.good, .again, .skipWord, .editHere, .anotherDeck, .studyMade, .mine, .undo],
    [
      .newMask, .moveMask, .sizeMask, .group, .ungroup, .label, .heading, .otherMasks, .findLabels, .undo, .zoom,
      .remove, .anotherDeck,
    ],
  ]

  /// The actions whose keys a setting can change.
  package static let actions: [Action] = (screens.joined() + everywhere + arrowActions).uniqued().filter {
    $0 != .proceed
  }

  private var chosen: [Action: [Key]] = [:]
  private let remembersRight: Bool

  /// `settings` are validated values, by their actions' names.
  package init(_ settings: [String: String] = [:], remembersRight: Bool = false) {
    self.remembersRight = remembersRight
    guard !settings.isEmpty else { return }
    for (name, text) in settings {
      if let action = Action(rawValue: name) { chosen[action] = text.words.compactMap(Key.init(setting:)) }
    }
    // Many people want `z` for undo, so zoom makes way.
    if chosen[.zoom] == nil, chosen.values.joined().contains("z") { chosen[.zoom] = ["Z"] }
    let taken = Set(chosen.values.joined())
    for action in Self.yielding where chosen[action] == nil && action.usualKeys.contains(where: taken.contains) {
      chosen[action] = action.usualKeys.filter { !taken.contains($0) }
    }
  }

  package static func action(named name: String) throws(Failure) -> Action {
    if let action = Action(rawValue: name), actions.contains(action) { return action }
    let advice = closest(to: name, among: actions.map(\.rawValue)).map { "did you mean \(prefix)\($0)?" }
    throw Failure("there is no setting '\(prefix)\(name.prefix(40))'; \(advice ?? "`kuchi config` lists them")")
  }

  /// Returns a key setting in the form in which it is stored, or throws a failure that says what is allowed.
  package static func validated(_ text: String, for action: Action) throws(Failure) -> String {
    let keys = text.words.compactMap(Key.init(setting:))
    let refusal = "\(prefix)\(action.rawValue) cannot be '\(text.prefix(40))'; "
    guard !keys.isEmpty, keys.count == text.words.count else {
      throw Failure(refusal + "use a character, space, tab, delete, or a letter after ctrl+ or alt+")
    }
    if editorActions.contains(action), keys.contains(where: { $0.isTakenByTextField || $0 == .tab || $0 == .backTab }) {
      throw Failure(refusal + "a text field takes that key, so use one such as ctrl+t")
    }
    return keys.map(\.name).joined(separator: " ")
  }

  /// Returns an action's keys, with the one to show first. An action never loses an arrow, Enter or Ctrl+C.
  package func keys(of action: Action) -> [Key] {
    var usual = action.usualKeys
    if remembersRight, action == .good || action == .again { usual[0] = action == .good ? .right : .left }
    return chosen[action].map { $0 + usual.filter { Key(setting: $0.name) == nil || [.left, .right].contains($0) } }
      ?? usual
  }

  /// Returns the text of an action's key setting: the chosen keys, or else the usual ones that a setting can name.
  package func setting(of action: Action) -> String {
    (chosen[action] ?? action.usualKeys.filter { $0.name.isASCII && Key(setting: $0.name) != nil }).map(\.name).joined(
      separator: " ")
  }

  package var clash: Clash? {
    guard !chosen.isEmpty else { return nil }
    for screen in Self.screens {
      var owners: [Key: Action] = [:]
      for action in screen + Self.everywhere + Self.arrowActions.filter({ chosen[$0] != nil }) {
        for key in keys(of: action) {
          if let other = owners.updateValue(action, forKey: key), other != action {
            return Clash(actions: [other, action], key: key)
          }
        }
      }
    }
    return nil
  }
}
