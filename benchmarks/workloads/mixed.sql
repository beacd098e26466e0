-- Inserts, indexes, joins, grouping, windows, pattern matching, updates and deletes.
CREATE TABLE customer(id INTEGER PRIMARY KEY, name TEXT, region INTEGER);
CREATE TABLE sale(id INTEGER PRIMARY KEY, customer INTEGER, cents INTEGER, note TEXT);

WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 20000)
INSERT INTO customer SELECT i, printf('name%x', i * 2654435761 % 1000003), i * 7 % 50 FROM n;
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 200000)
INSERT INTO sale SELECT i, i * 48271 % 20000 + 1, i * 16807 % 9973, hex(i * 69621 % 65521) FROM n;

CREATE INDEX sale_by_customer ON sale(customer, cents);
CREATE INDEX customer_by_name ON customer(name);

SELECT region, count(*), sum(cents), max(note)
FROM sale JOIN customer ON customer.id = sale.customer GROUP BY region ORDER BY 3 DESC, 1 LIMIT 10;
SELECT count(DISTINCT note) FROM sale WHERE note LIKE '%33%5%';
SELECT sum(place * cents) FROM
  (SELECT cents, rank() OVER (PARTITION BY customer ORDER BY cents) AS place FROM sale);
UPDATE sale SET cents = cents * 3 / 2 WHERE customer IN (SELECT id FROM customer WHERE region < 15);
DELETE FROM sale WHERE cents % 7 = 0;
SELECT count(*), sum(cents) FROM sale;
PRAGMA integrity_check;
