import Canvas
import Keymap
import Learning
import UnicodeText

/// The Settings tab: the basic settings, and then three folds, for the other settings, the open deck's own and the keys.
final class SettingsScreen: Screen {
  private enum Fold { case advanced, deck, keys }

  private let context: Context
  private let form: Form = Form()
  private var openFolds: Set<Fold> = []

  init(_ context: Context) { self.context = context }

  var field: LineEditor? { form.field }
  var keymap: [Binding] { form.keymap(rows) }

  func select(_ setting: Setting) {
    if !Setting.basic.contains(setting) { openFolds.insert(.advanced) }
    form.select(rows.firstIndex { $0.key == setting.rawValue } ?? 0)
  }

  func disappear() { form.finishEditing(rows) }

  func move(by step: Int) -> Bool { form.move(by: step, rows: rows) }

  func layOut(in area: Rect, scene: inout Scene) {
    let frame = area.dropping(rows: area.isRoomy ? 1 : 0).centered(
      widthUpTo: area.width >= Form.leastWidthBeside + 2 ? 140 : 76)
    form.layOutDescribed(rows, in: frame.row(0, height: frame.height - 1), context: context, scene: &scene)
  }

  private var rows: [Form.Row] {
    let everywhere = context.settings(for: nil)
    let deck = context.store.openDeck.onlyName
    let own = context.settings(for: deck)
    func overall(_ setting: Setting) -> Form.Row {
      var row = row(setting, in: everywhere, deck: nil)
      if let deck, own.text(of: setting) != everywhere.text(of: setting) {
        row.summary = "\(deck.prefix(30)) has its own: \(own.text(of: setting).nonEmpty ?? "none"). See below"
      }
      return row
    }
    var rows = Setting.basic.map(overall)
    rows += fold(.advanced, "Advanced", summary: "Limits, scheduling, sound, the terminal and more") {
      Setting.Group.allCases.flatMap { group in
        let own = Setting.allCases.filter { $0.definition.group == group && !Setting.basic.contains($0) }
        return own.isEmpty ? [] : [Form.Row(label: group.rawValue, value: "")] + own.map(overall)
      }
    }
    if let deck {
      rows += fold(.deck, "For \(deck) only", summary: "Give this deck settings of its own") {
        Setting.allCases.filter(\.isPerDeck).map { row($0, in: own, deck: deck) }
      }
    }
    return rows + fold(.keys, "Keys", summary: "Give any action other keys") { KeyTable.actions.map(row) }
  }

  /// Returns a fold's own row, followed by its contents if it is open.
  private func fold(_ fold: Fold, _ title: String, summary: String, contents: () -> [Form.Row]) -> [Form.Row] {
    let isOpen = openFolds.contains(fold)
    var row = Form.Row(label: "\(isOpen ? "▾" : "▸") \(title)", value: "", summary: summary)
    row.fold = (isOpen, { [unowned self] in openFolds.formSymmetricDifference([fold]) })
    return [row] + (isOpen ? contents() : [])
  }

  private func row(_ setting: Setting, in settings: Settings, deck: String?) -> Form.Row {
    let value = settings.text(of: setting)
    var row = Form.Row(
      label: setting.definition.title, value: value.nonEmpty ?? "—", summary: setting.summary, key: setting.rawValue,
      text: value)
    if setting.values.stepped(from: value, by: 1) != nil {
      row.step = { [context] in context.set(setting, to: setting.values.stepped(from: value, by: $0), for: deck) }
    }
    if case .oneOf = setting.values { return row }
    // An empty field gives the default back.
    row.commit = { [context] in context.set(setting, to: $0.trimmed.nonEmpty, for: deck) }
    return row
  }

  private func row(of action: Action) -> Form.Row {
    let (words, value) = (action.rawValue.substituting("_", " "), context.keys.setting(of: action))
    let title =
      [.good: Grade.good.title, .again: Grade.again.title][action] ?? words.withCapital
    var row = Form.Row(
      label: title, value: value, summary: "A key, or several with spaces between",
      key: KeyTable.prefix + action.rawValue)
    row.commit = { [context] text in
      context.write { try $0.settings.setKeys(text.trimmed.nonEmpty, of: action.rawValue) }
    }
    return row
  }
}
