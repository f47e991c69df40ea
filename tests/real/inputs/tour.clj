; Protocols, records, multimethods, transactions, futures and proxies: each makes classes or threads at run time.
(defprotocol Shape (area [shape]))
(defrecord Box [width height] Shape (area [_] (* width height)))
(defmulti describe class)
(defmethod describe String [text] (.toUpperCase text))
(defmethod describe :default [value] (str "a " (.getSimpleName (class value))))

(def counter (ref 0))
(dorun (pmap (fn [_] (dosync (alter counter inc))) (range 200)))

(prn (area (->Box 2 3)) (describe "text") (describe 1/3) @counter @(future (reduce *' (range 1 30))))
(prn (str (proxy [Object] [] (toString [] "a proxy"))) (try (/ 1 0) (catch ArithmeticException e (.getMessage e))))
(prn (->> (range 20000) (map #(* % %)) (filter even?) (group-by #(mod % 3)) (map (comp count val))))
(shutdown-agents)
(println "tour complete")
