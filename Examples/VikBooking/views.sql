-- VikBooking's tables in stayedge's words. Replace wp_ with your prefix, and UPLOADS with the URL of the plugin's
-- site/resources/uploads folder. A season or a restriction of a kind that is not worked out here closes its stays.

CREATE OR REPLACE VIEW search_rooms AS
SELECT id, name AS title, smalldesc AS description, CONCAT('UPLOADS/', NULLIF(img, '')) AS image_url,
    totpeople AS guests, toadult AS max_adults, tochild AS max_children, units AS room_count,
    avail = 1 AND fromchild = 0 AS active,
    -- Only adults change its price.
    '[{"maxAge": 17, "perNight": 0}]' AS child_prices,
    (SELECT GROUP_CONCAT(c.name ORDER BY c.id) FROM wp_vikbooking_characteristics AS c
        WHERE FIND_IN_SET(c.id, REPLACE(r.idcarat, ';', ','))) AS amenities
FROM wp_vikbooking_rooms AS r;

CREATE OR REPLACE VIEW search_plans AS
SELECT DISTINCT c.idroom AS listing_id, p.id, p.name AS title, p.minlos AS min_nights
FROM wp_vikbooking_dispcost AS c JOIN wp_vikbooking_prices AS p ON p.id = c.idprice;

-- A row of `busy` takes one unit, and one of `tmplock` holds one while its guest pays.
CREATE OR REPLACE VIEW search_bookings AS
SELECT idroom AS listing_id, checkin AS start_date, realback AS end_date, NULL AS expires_at FROM wp_vikbooking_busy
UNION ALL SELECT idroom, checkin, realback, `until` FROM wp_vikbooking_tmplock;

-- What the guest pays, for each room, plan, length, number of adults and day of arrival in the next year.
CREATE OR REPLACE VIEW search_totals AS
WITH RECURSIVE
counting (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM counting WHERE n < 730),
days AS (
    SELECT n, day, DAYOFYEAR(day) - 1 - (MONTH(day) > 2 AND DAY(LAST_DAY(MAKEDATE(YEAR(day), 32))) = 29) AS of_year
    FROM (SELECT n, CURDATE() + INTERVAL n - 1 DAY AS day FROM counting) AS plain),
-- A season's ends are seconds since New Year, and both are included.
seasons AS (
    SELECT id, idrooms, idprices, wdays, year, `from` IS NULL OR `from` = 0 AND `to` = 0 AS is_by_weekday,
        ROUND(`from` / 86400) AS first_day, ROUND(IF(`to` - `from` = 86399, `from`, `to`) / 86400) AS last_day,
        IF(type = 1, diffcost, -diffcost) * (val_pcent = 2) AS percent,
        IF(type = 1, diffcost, -diffcost) * (val_pcent = 1) AS amount,
        checkinincl OR promo OR CONCAT_WS('', losoverride, roundmode, occupancy_ovr) <> '' AS is_unknown
    FROM wp_vikbooking_seasons),
-- Each season with a 1 for every day that it holds on, and a 0 for every other.
covered AS (
    SELECT idrooms, idprices, is_by_weekday, percent, amount, is_unknown, GROUP_CONCAT(
        (COALESCE(s.wdays, '') = '' OR LOCATE(DAYOFWEEK(d.day) - 1, s.wdays) > 0) AND (
            s.is_by_weekday
            OR d.of_year >= s.first_day AND (d.of_year <= s.last_day OR s.first_day > s.last_day)
                AND COALESCE(s.year = YEAR(d.day), TRUE)
            OR d.of_year <= s.last_day AND s.first_day > s.last_day AND COALESCE(s.year = YEAR(d.day) - 1, TRUE)
        ) ORDER BY d.n SEPARATOR '') AS marks
    FROM seasons AS s, days AS d GROUP BY s.id, idrooms, idprices, is_by_weekday, percent, amount, is_unknown),
stays AS (
    SELECT c.id, c.idroom, c.idprice, c.days AS nights, c.cost, d.n, d.day
    FROM wp_vikbooking_dispcost AS c JOIN days AS d ON d.n <= 366 AND c.days <= 364
    -- Restrictions go by the day of arrival. Their ends are local midnights.
    WHERE NOT EXISTS (
        SELECT 1 FROM wp_vikbooking_restrictions AS r
        WHERE (r.allrooms OR LOCATE(CONCAT('-', c.idroom, '-'), r.idrooms))
            AND (r.month = MONTH(d.day) OR DATEDIFF(d.day, '1970-01-01') BETWEEN ROUND(r.dfrom / 86400)
                AND ROUND(IF(r.dto - r.dfrom < 86400, r.dfrom, r.dto) / 86400))
            AND (c.days < r.minlos OR r.maxlos > 0 AND c.days > r.maxlos OR r.multiplyminlos AND c.days % r.minlos > 0
                OR CONCAT_WS('', r.wday, r.ctad, r.ctdd) <> ''))),
touched AS (
    SELECT t.*, s.is_by_weekday, s.percent, s.amount, s.is_unknown,
        LENGTH(REPLACE(SUBSTRING(s.marks, t.n + 1, t.nights), '0', '')) AS count
    FROM stays AS t
    LEFT JOIN covered AS s ON LOCATE(CONCAT('-', t.idroom, '-'), s.idrooms)
        AND (COALESCE(s.idprices, '') = '' OR LOCATE(CONCAT('-', t.idprice, '-'), s.idprices))
        AND LOCATE('1', SUBSTRING(s.marks, t.n + 1, t.nights))),
-- Seasons with dates add up on the base, and then those of weekdays add up on the result.
dated AS (
    SELECT touched.*, cost + SUM(IF(NOT is_by_weekday,
        ROUND(count * cost * (100 + percent) / (100 * nights) + count * amount, 2) - count * cost / nights, 0))
        OVER (PARTITION BY id, n) AS base
    FROM touched),
seasonal AS (
    SELECT idroom, idprice, nights, day, MAX(is_unknown) AS is_unknown, MAX(base) + SUM(IF(is_by_weekday,
        ROUND(count * base * (100 + percent) / (100 * nights) + count * amount, 2) - count * base / nights, 0)) AS cost
    FROM dated GROUP BY id, idroom, idprice, nights, day)
SELECT t.idroom AS listing_id, t.idprice AS rate_plan, t.day AS date, t.nights, adults.n AS guests,
    IF(adults.n < GREATEST(r.fromadult, r.mintotpeople) OR t.is_unknown, 0, ROUND(
        CASE x.valpcent
            WHEN 2 THEN ROUND(t.cost * (100 + IF(x.chdisc = 1, x.value, -x.value)) / 100, 2)
            ELSE t.cost + COALESCE(IF(x.chdisc = 1, x.value, -x.value) * IF(x.pernight, t.nights, 1), 0)
        END * (100 + IF(included.setting = '1', 0, COALESCE(tax.aliq, 0))) / 100, 2)) AS total
FROM seasonal AS t
JOIN wp_vikbooking_rooms AS r ON r.id = t.idroom
JOIN wp_vikbooking_prices AS p ON p.id = t.idprice AND COALESCE(p.closingd, '') IN ('', '[]')
JOIN (SELECT n FROM counting ORDER BY n LIMIT 31) AS adults ON adults.n BETWEEN 1 AND r.toadult
JOIN wp_vikbooking_config AS included ON included.param = 'ivainclusa'
LEFT JOIN wp_vikbooking_adultsdiff AS x ON x.idroom = t.idroom AND x.adults = adults.n
LEFT JOIN wp_vikbooking_iva AS tax ON tax.id = p.idiva;
