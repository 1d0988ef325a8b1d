import StayFormats
import StaySupport
import StaySystem

/// Takes a record out of the envelope that GeoJSON, Airtable, Django, JSON:API or Elasticsearch puts it in.
final class Envelope {
    static let contentNames = ["fields", "properties", "attributes", "_source"]

    private let builder = RecordBuilder()
    private let names: FieldNames
    /// Whether a name marks its record as a listing itself.
    private let isListingName = ByteTable<Bool>()

    init(names: FieldNames) { self.names = names }

    /// The content, with the envelope's id and geometry; or `record` itself if it is no envelope.
    func open(_ record: Value) -> Value {
        guard let content = record.children.first(where: Self.isContent), !record.children.contains(where: marksListing)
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

    private static func isContent(_ member: Value) -> Bool {
        member.kind == .object && contentNames.contains { member.key.elementsEqual($0.utf8) }
    }

    private func marksListing(_ member: Value) -> Bool {
        if let known = isListingName[member.key] { return known }
        guard member.key.count <= CatalogLimits.nameBytes, isListingName.count < CatalogLimits.fieldNames else {
            return false
        }
        let marks = names.meaning(ofPath: member.key.string).roles.contains {
            [.pricePerNight, .title].contains($0.meaning) && $0.standing != .guess
        }
        isListingName.insert(marks, for: member.key)
        return marks
    }
}
