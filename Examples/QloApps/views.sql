-- QloApps' tables in stayedge's words, as a visitor who has not signed in is offered them. Replace qlo_ with your
-- prefix, and the 1 of id_lang with your language.

CREATE OR REPLACE VIEW search_hotels AS
SELECT h.id, l.hotel_name AS title, l.short_description AS description, a.city AS place, h.latitude, h.longitude, h.active,
    (SELECT GROUP_CONCAT(f.name ORDER BY f.id) FROM qlo_htl_branch_features AS b
        JOIN qlo_htl_features_lang AS f ON f.id = b.feature_id AND f.id_lang = 1 WHERE b.id_hotel = h.id) AS amenities
FROM qlo_htl_branch_info AS h
JOIN qlo_htl_branch_info_lang AS l ON l.id = h.id AND l.id_lang = 1
LEFT JOIN qlo_address AS a ON a.id_hotel = h.id AND NOT a.deleted;

-- The percent that each group of tax rules comes to at each hotel.
CREATE OR REPLACE VIEW search_taxes AS
SELECT a.id_hotel, r.id_tax_rules_group, SUM(t.rate) AS percent
FROM qlo_address AS a
JOIN qlo_tax_rule AS r ON r.id_country = a.id_country AND r.id_state IN (0, a.id_state)
JOIN qlo_tax AS t ON t.id_tax = r.id_tax AND t.active
WHERE a.id_hotel > 0 AND NOT a.deleted
GROUP BY a.id_hotel, r.id_tax_rules_group;

CREATE OR REPLACE VIEW search_room_types AS
SELECT t.id_product AS id, t.id_hotel AS listing_id, l.name AS title, p.price AS price_per_night,
    t.max_guests AS guests, t.max_adults, t.max_children, t.min_los AS min_nights, t.max_los AS max_nights,
    p.active AND p.show_at_front AS active,
    (SELECT COUNT(*) FROM qlo_htl_room_information AS r WHERE r.id_product = t.id_product AND r.id_status <> 2) AS room_count,
    (SELECT GROUP_CONCAT(f.name ORDER BY f.id_feature) FROM qlo_feature_product AS x
        JOIN qlo_feature_lang AS f ON f.id_feature = x.id_feature AND f.id_lang = 1
        WHERE x.id_product = t.id_product) AS amenities,
    IF(tax.percent > 0, JSON_ARRAY(JSON_OBJECT('name', 'Tax', 'percent', tax.percent)), NULL) AS taxes,
    -- The services that every booking gets. The room's tax is added to them, so one with another rate is restated.
    (SELECT JSON_ARRAYAGG(JSON_OBJECT(
            'name', name.name, IF(s.price_calculation_method = 2, 'perNight', 'perStay'),
            COALESCE(own.price, s.price) * (100 + COALESCE(its.percent, 0)) / (100 + COALESCE(tax.percent, 0))))
        FROM qlo_htl_room_type_service_product AS x
        JOIN qlo_product AS s ON s.id_product = x.id_product AND s.active AND s.auto_add_to_cart
        JOIN qlo_product_lang AS name ON name.id_product = s.id_product AND name.id_lang = 1
        LEFT JOIN qlo_htl_room_type_service_product_price AS own
            ON own.id_product = x.id_product AND own.id_element = x.id_element AND own.element_type = 2
        JOIN qlo_htl_room_type AS served ON served.id_product = x.id_element
        LEFT JOIN search_taxes AS its
            ON its.id_hotel = served.id_hotel AND its.id_tax_rules_group = COALESCE(own.id_tax_rules_group, s.id_tax_rules_group)
        WHERE x.id_element = t.id_product AND x.element_type = 2) AS fees
FROM qlo_htl_room_type AS t
JOIN qlo_product AS p ON p.id_product = t.id_product
JOIN qlo_product_lang AS l ON l.id_product = t.id_product AND l.id_lang = 1
LEFT JOIN search_taxes AS tax ON tax.id_hotel = t.id_hotel AND tax.id_tax_rules_group = p.id_tax_rules_group;

-- Each takes one named room. A guest who has checked out early has left it free.
CREATE OR REPLACE VIEW search_bookings AS
SELECT b.id_hotel AS listing_id, b.id_product AS room_type, b.id_room AS unit, DATE(b.date_from) AS start_date,
    DATE(IF(b.id_status = 3, b.check_out, b.date_to)) AS end_date
FROM qlo_htl_booking_detail AS b JOIN qlo_htl_room_information AS r ON r.id = b.id_room AND r.id_status <> 2
WHERE NOT b.is_refunded AND NOT b.is_back_order
UNION ALL
SELECT r.id_hotel, r.id_product, r.id, d.date_from, d.date_to
FROM qlo_htl_room_disable_dates AS d JOIN qlo_htl_room_information AS r ON r.id = d.id_room AND r.id_status = 3;

-- One season applies to a night, and here the higher id wins: a single day, then weekdays, then a plain range.
CREATE OR REPLACE VIEW search_calendar AS
SELECT IF(s.date_selection_type = 2, 3, IF(s.is_special_days_exists, 2, 1)) * 1000000000 + s.id_feature_price AS id,
    t.id_hotel AS listing_id, s.id_product AS room_type, s.date_from AS start_date,
    IF(s.date_selection_type = 2, s.date_from, s.date_to) + INTERVAL 1 DAY AS end_date,
    IF(s.is_special_days_exists AND s.date_selection_type <> 2, s.special_days, NULL) AS weekdays,
    GREATEST(0, CASE s.impact_way WHEN 3 THEN s.impact_value
        ELSE p.price + IF(s.impact_way = 2, 1, -1) * IF(s.impact_type = 1, p.price / 100, 1) * s.impact_value END) AS price,
    NULL AS min_nights, NULL AS max_nights
FROM qlo_htl_room_type_feature_pricing AS s
JOIN qlo_htl_room_type_feature_pricing_group AS g ON g.id_feature_price = s.id_feature_price AND g.id_group = 1
JOIN qlo_htl_room_type AS t ON t.id_product = s.id_product
JOIN qlo_product AS p ON p.id_product = s.id_product
WHERE s.active AND s.id_cart = 0
UNION ALL
SELECT r.id_rt_restriction, t.id_hotel, r.id_product, r.date_from, r.date_to, NULL, NULL, r.min_los,
    IF(r.max_los = 0, 365, r.max_los)
FROM qlo_htl_room_type_restriction_date_range AS r JOIN qlo_htl_room_type AS t ON t.id_product = r.id_product;
