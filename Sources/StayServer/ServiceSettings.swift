import StayCatalog
import StayHandler

/// What to serve and how, whether by FastCGI or by plain CGI.
package struct ServiceSettings: Sendable {
    /// A file or a database URL.
    package var catalog: String
    package var catalogOptions: CatalogOptions
    package var handlerOptions = HandlerOptions()
    /// Where the routes are mounted: empty, or a path with no slash at its end.
    package var pathPrefix = ""
    package var logsRequests = false

    package init(catalog: String, catalogOptions: CatalogOptions) {
        self.catalog = catalog
        self.catalogOptions = catalogOptions
    }
}
