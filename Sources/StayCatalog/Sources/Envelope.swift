import StayFormats
import StaySupport
import StaySystem

/// Takes a record out of the envelope that GeoJSON, Airtable, Django, JSON:API, GraphQL or Elasticsearch puts it in.
final class Envelope {
    static let contentNames = ["fields", "properties", "attributes", "_source", "node"]

    /// These may hold the one listing of an API's answer.
    static let wrapperNames = contentNames + ["data", "result", "listing", "property", "hotel", "rental"]

    /// Whether the record is all that its file has.
    private let isWholeFile: Bool
    private let builder = RecordBuilder()
    /// The keys of the members that the config reads a price or a title from.
    private let givenKeys: Set<String>
    /// Whether a name marks its record as a listing itself.
    private let isListingName = ByteTable<Bool>()

    init(listings: Mapping.Part, isWholeFile: Bool) {
        self.isWholeFile = isWholeFile
        givenKeys = Set(
            listings.bindings.filter { ["pricePerNight", "title"].contains($0.field) }.map { FieldName.key($0.path) })
    }

    /// The content, with the envelope's id and geometry; or `record` itself if it is no envelope.
    func open(_ record: Value) -> Value {
        guard let content = record.children.first(where: Self.isContent) ?? onlyListing(in: record),
            !record.children.contains(where: marksListing)
        else { return record }
        builder.begin()
        for member in content.children { builder.add(member.key, member) }
        let hasID = ["id", "ID", "Id"].contains { content[$0].map { $0.kind != .null } == true }
        if !hasID, let id = record["id"] ?? record["_id"] ?? record["pk"] ?? record["recordid"] {
            builder.add(Bytes(literal: "id"), id)
        }
        if let geometry = record["geometry"] { builder.add(geometry.key, geometry) }
        return builder.finish()
    }

    private func onlyListing(in record: Value) -> Value? {
        guard isWholeFile, record.children.count(where: \.isContainer) == 1,
            let content = record.children.first(where: \.isContainer),
            content.kind == .object, Self.wrapperNames.contains(content.key.string)
        else { return nil }
        return content
    }

    private static func isContent(_ member: Value) -> Bool {
        member.kind == .object && contentNames.contains { member.key.elementsEqual($0.utf8) }
    }

    private func marksListing(_ member: Value) -> Bool {
        if let known = isListingName[member.key] { return known }
        guard member.key.count <= CatalogLimits.nameBytes, isListingName.count < CatalogLimits.fieldNames else {
            return false
        }
        let claims = ListingNames.listings.claims(of: Name(member.key.string)).joined()
        let marks =
            givenKeys.contains(FieldName.key(member.key.string))
            || claims.contains { ["pricePerNight", "title"].contains($0.field) && $0.standing != .guess }
        isListingName.insert(marks, for: member.key)
        return marks
    }
}
