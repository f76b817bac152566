import Learning
import Platform
import UnicodeText

/// The changes that can be made to one card or to many, with the questions that they need asked.
struct CardOperations {
  let context: Context
  /// One of the cards, whose state decides which way a toggle goes.
  let sample: FlashCard
  var count: Int = 1
  /// Fetches all the cards, when they are to be changed.
  var cards: (() throws -> [FlashCard])?
  var didChange: Command = {}

  var asideLabel: String { sample.isActive ? "set aside" : "restore" }

  /// The bindings that flag and tag, which Learn offers too.
  var marking: [Binding] {
    [
      Binding(.flag, sample.flag == nil ? "flag" : "unflag", help: "Flag it red, or take its flag off", rank: nil) {
        attempt(.flag(sample.flag == nil ? Flag.red.rawValue : 0))
      },
      Binding(.flagColor, "flag colour", help: "Choose its flag", rank: nil, run: chooseFlag),
      Binding(.addTag, "tag", help: "Add a tag", rank: count > 1 ? 1 : nil) { askForTags(isAdding: true) },
    ]
  }

  var all: [Binding] {
    let rank = count > 1 ? 1 : nil
    let aside = Binding(
      .setAside, asideLabel, help: "Set aside, or restore", gesture: "swipe left", rank: rank ?? 2, run: toggleAside)
    return [aside] + marking + [
      Binding(.bury, "bury", help: "Put off until tomorrow", rank: nil) { attempt(.bury) },
      Binding(.removeTag, "untag", help: "Take a tag off", rank: nil) { askForTags(isAdding: false) },
      Binding(.move, "move", help: "Move to another deck", rank: rank, run: askForDeck),
      Binding(.reschedule, "reschedule", help: "Choose when it is due", rank: nil, run: askForDays),
      Binding(.setField, "set a field", help: "Give a field a new text", rank: nil, run: askForField),
      Binding(.reset, "reset", help: "Make it new again", rank: nil) { attempt(.reset) },
      Binding(.remove, "delete", help: "Delete it from its file", rank: rank, run: confirmDeletion),
    ]
  }

  func toggleAside() { attempt(sample.isActive ? .setAside : .restore) }

  private var subject: String { counted(count, "card") }

  private func apply(_ change: CardChange) throws {
    try context.takeStep { try $0.editor.change(cards?() ?? [sample], by: [change], isDryRun: false, at: context.now) }
    didChange()
  }

  private func attempt(_ change: CardChange) { context.attempt { try apply(change) } }

  private func chooseFlag() {
    let choices = Flag.allCases.map { ($0.name, $0.rawValue) } + [("none", 0)]
    let items = choices.map { name, number in
      var item = Binding(nil, name, rank: nil) { attempt(.flag(number)) }
      item.keys = [.character(Character(String(number)))]
      return item
    }
    context.navigation.open(MenuPanel(context, title: "Flag \(subject)", items: items))
  }

  private func askForTags(isAdding: Bool) {
    let known =
      isAdding || count > 1 ? (try? context.library.cards.tags(in: FlashDeck([sample.deck])))?.map(\.name) : sample.tags
    let names = PromptPanel.matching((known ?? []).filter { Flag(tag: $0) == nil })
    let verb = isAdding ? "Tag" : "Untag"
    let prompt = PromptPanel(
      context, title: "\(verb) \(subject)", advice: "One tag, or several with spaces between.", verb: verb.lowercased(),
      suggest: names
    ) { text in
      let tags = CardChange.tags(in: text)
      guard !tags.isEmpty else { throw Failure("Type a tag, or pick one.") }
      try apply(isAdding ? .addTags(tags) : .removeTags(tags))
    }
    context.navigation.open(prompt)
  }

  private func askForDeck() {
    guard canLeaveDeck else { return }
    let names = PromptPanel.matching(context.library.deckList.names)
    context.navigation.open(
      PromptPanel(
        context, title: "Move \(subject)", advice: "Pick a deck, or type a new name.", verb: "move", suggest: names
      ) { try apply(.move(to: $0)) })
  }

  private func askForDays() {
    let advice = "Days from today, such as 0 or 3. A range, such as 1-14, spreads them."
    let prompt = PromptPanel(context, title: "Reschedule \(subject)", advice: advice, verb: "reschedule") { text in
      guard let days = CardChange.days(text) else { throw Failure(advice) }
      try apply(.due(days))
    }
    context.navigation.open(prompt)
  }

  private func askForField() {
    guard let draft = context.attempt({ try context.library.editor.draft(of: sample) }) else { return }
    let items = draft.fields.map { field in
      Binding(nil, field.name, rank: nil) {
        let prompt = PromptPanel(context, title: "\(field.name) of \(subject)", advice: "The new text.", verb: "set") {
          try apply(.set(field: field.name, to: $0))
        }
        context.navigation.open(prompt)
      }
    }
    context.navigation.open(MenuPanel(context, title: "Set which field?", items: items))
  }

  /// Whether the card may be moved or deleted, which a linked card may not. A refusal is shown as a notice, before the
  /// learner is asked anything.
  private var canLeaveDeck: Bool {
    context.settings(for: sample.deck).linked == nil
      || context.succeeds {
        _ = try context.library.editor.change([sample], by: [.delete], isDryRun: true, at: context.now)
      }
  }

  private func confirmDeletion() {
    guard canLeaveDeck else { return }
    context.confirm(
      "delete", "This deletes \(subject) from the deck's file, with any others of the same note. Undo brings them back."
    ) { attempt(.delete) }
  }
}
