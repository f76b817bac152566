/// Gives a part the catalog's latest snapshot, and no way to change the catalog.
struct ReadOnlyCatalog {
  private let catalog: Catalog

  init(_ catalog: Catalog) { self.catalog = catalog }

  var current: CatalogSnapshot { catalog.current }
}
