//! Stores a map as a sorted list of pairs, since JSON's keys can only be strings.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub fn serialize<'a, K, V, S>(map: impl IntoIterator<Item = (&'a K, &'a V)>, to: S) -> Result<S::Ok, S::Error>
where
    K: Ord + Serialize + 'a,
    V: Serialize + 'a,
    S: Serializer,
{
    let mut sorted = BTreeMap::new();
    sorted.extend(map);
    to.collect_seq(sorted)
}

pub fn deserialize<'de, M, D>(from: D) -> Result<M, D::Error>
where
    M: Default + IntoIterator<Item: Deserialize<'de>> + Extend<M::Item>,
    D: Deserializer<'de>,
{
    let mut map = M::default();
    map.extend(Vec::<M::Item>::deserialize(from)?);
    Ok(map)
}
