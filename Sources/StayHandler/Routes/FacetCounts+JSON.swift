import StayRules
import StaySearch
import StaySupport

extension FacetCounts {
    func write(to json: inout JSONWriter, currency: Currency) {
        switch self {
        case .values(let values, let type):
            json.array(of: values) { json, entry in
                json.object { json in
                    json.key("value")
                    type.write(entry.value, to: &json, currency: currency)
                    json.field("count", entry.count)
                }
            }
        case .ranges(let ranges, let type):
            json.array(of: ranges) { json, range in
                json.object { json in
                    json.key("min")
                    type.write(.scalar(range.min), to: &json, currency: currency)
                    json.key("max")
                    type.write(.scalar(range.max), to: &json, currency: currency)
                    json.field("count", range.count)
                }
            }
        case .amounts(let buckets):
            json.array(of: buckets) { json, bucket in
                json.object { json in
                    json.field("from", bucket.from)
                    json.field("to", orNull: bucket.to)
                    json.field("count", bucket.count)
                }
            }
        }
    }
}
