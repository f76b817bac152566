import Learning
import Platform
import UnicodeText

/// Making, renaming, opening, importing and exporting decks, with the questions that they need asked.
struct DeckOperations {
  let context: Context
  /// Called with the name of a deck that has just been added to the list or renamed.
  var didAdd: (String) -> Void = { _ in }

  var adding: [Binding] {
    [
      Binding(.newDeck, "new deck", help: "Make a deck", rank: 3, run: askForNewDeck),
      Binding(.openFile, "open file", help: "Open any file: a deck, a folder, a text or a picture", rank: 3) {
        askForFile(isImport: false)
      },
      Binding(
        .mine, "mine", help: "Make cards from a book, subtitles or a list of words", rank: 3, run: context.askForText),
      Binding(.importFile, "import", help: "Copy a file, an Anki package or a dictionary into the library", rank: nil) {
        askForFile(isImport: true)
      },
      Binding(.link, "link Anki", help: "Keep one schedule with Anki, or unlink", rank: nil, run: offerLink),
    ]
  }

  func offerLink() {
    context.refreshLinkStatus()
    LinkOffer(context: context, importPackage: { askForFile(isImport: true) }, didLink: { didAdd("") }).open()
  }

  func exporting(_ deck: FlashDeck) -> Binding {
    Binding(.export, "export", help: "Write it as an Anki package, a table or Markdown", rank: nil) {
      let name = "~/" + Path.safeName(deck.title) + ".apkg"
      context.askForPath(
        title: "Export \(deck.title)", advice: "End the name in .apkg, .csv, .tsv or .md.", verb: "export", text: name,
        of: .decks
      ) { path in
        let export: () throws -> Void = {
          context.notice = try context.library.transfers.export(deck, to: path, at: context.now)
        }
        guard context.library.transfers.exists(path) else { return try export() }
        context.confirm("replace it", "\(path) is there already.") { context.attempt(export) }
      }
    }
  }

  func masking(for deck: String?) -> Binding {
    Binding(.occlude, "mask a picture", help: "Make a card of each label in a diagram", rank: nil) {
      context.askForPicture(title: "Mask which picture?", verb: "mask") { try context.mask(pictureAt: $0, for: deck) }
    }
  }

  func managementBindings(of summary: DeckSummary) -> [Binding] {
    let name = summary.name
    return [
      masking(for: name),
      Binding(.exam, "exam", help: "Plan for an exam date", rank: summary.workload.exam == nil ? 5 : 2) {
        ExamPanel.open(for: name, context: context)
      },
      Binding(.rename, "rename", help: "Give it another name", rank: nil) { askForName(of: name) },
      Binding(
        .readingOptions, "file layout", help: "Correct how its file is read", rank: summary.trouble == nil ? nil : 1
      ) {
        context.navigation.open(context.attempt { try ReadingOptionsPanel(context, deck: name) })
      },
      Binding(.chooseExtras, "extras", help: "Choose what else its cards show", rank: nil) {
        context.navigation.open(context.attempt { try ExtrasPanel(context, deck: name) })
      },
      Binding(.reset, "reset", help: "Start it afresh", rank: nil) {
        context.confirm("reset", "Every card of \(name) becomes new again. Past answers stay in the history.") {
          context.attemptStep { try $0.deckEditor.reset(deck: name, at: context.now) }
        }
      },
      Binding(.remove, "remove", help: "Take it off the list", rank: summary.isMissing ? 1 : nil) {
        context.confirm("remove", "\(name) is taken off the list. Its file and its history are kept.") {
          context.attemptStep { try $0.deckEditor.remove(deck: name, at: context.now) }
        }
      },
    ]
  }

  func askForFile(isImport: Bool) {
    let advice = "Browse with ↓ and Enter, or paste a path. A folder is one deck."
    context.askForPath(
      title: isImport ? "Import" : "Open a file or a folder", advice: advice, verb: isImport ? "import" : "open",
      text: "", of: isImport ? [.decks, .dictionaries] : [.decks, .texts, .pictures, .dictionaries]
    ) { path in
      guard !path.isEmpty else { throw Failure(advice) }
      let transfers = context.library.transfers
      if let report = try transfers.importDictionary(path) {
        context.notice = report
        return
      }
      if context.library.pictures.isPicture(path) { return try context.mask(pictureAt: path, for: nil) }
      if context.library.words.isForMining(path, options: ReadingOptions()) { return try context.mine(fileAt: path) }
      let (deck, report) =
        try isImport ? transfers.importDeck(path, at: context.now) : transfers.open(path, at: context.now)
      context.write { _ in Changes(decks: [deck]) }
      if report != nil { context.requests += [.fit, .sync] }
      didAdd(deck)
      context.notice = report ?? context.notice
    }
  }

  private func askForNewDeck() {
    let prompt = PromptPanel(
      context, title: "New deck", advice: "Its name. Spanish::Verbs is a deck inside Spanish.", verb: "make"
    ) { name in
      try context.takeStep { try $0.deckEditor.make(deck: name, at: context.now) }
      didAdd(name)
    }
    context.navigation.open(prompt)
  }

  private func askForName(of deck: String) {
    let prompt = PromptPanel(
      context, title: "Rename \(deck)", advice: "Its cards keep their history.", verb: "rename", text: deck
    ) { name in
      guard name != deck else { return }
      try context.takeStep { try $0.deckEditor.rename(deck: deck, to: name, at: context.now) }
      didAdd(name)
    }
    context.navigation.open(prompt)
  }
}
