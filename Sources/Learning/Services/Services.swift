import Platform

/// The stored decks and history, as rounds and screens see them. `Library` provides each part.
package struct Services {
  package let settings: any SettingsKeeping
  package let refresher: any Refreshing
  package let cards: any CardQuerying
  package let study: any StudyQuerying
  package let recorder: any Recording
  package let deckList: any DeckListing
  package let editor: any CardEditing
  package let deckEditor: any DeckEditing
  package let transfers: any Transferring
  package let link: any Linking
  package let media: any MediaFinding
  package let words: any WordFinding
  package let pictures: any PictureMaking
  package let strokes: any StrokeFinding
  package let work: LongWork

  package init(
    settings: any SettingsKeeping, refresher: any Refreshing, cards: any CardQuerying, study: any StudyQuerying,
    recorder: any Recording, deckList: any DeckListing, editor: any CardEditing, deckEditor: any DeckEditing,
    transfers: any Transferring, link: any Linking, media: any MediaFinding, words: any WordFinding,
    pictures: any PictureMaking, strokes: any StrokeFinding, work: LongWork
  ) {
    self.settings = settings
    self.refresher = refresher
    self.cards = cards
    self.study = study
    self.recorder = recorder
    self.deckList = deckList
    self.editor = editor
    self.deckEditor = deckEditor
    self.transfers = transfers
    self.link = link
    self.media = media
    self.words = words
    self.pictures = pictures
    self.strokes = strokes
    self.work = work
  }
}
