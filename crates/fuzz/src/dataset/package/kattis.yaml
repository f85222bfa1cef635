name: Jailbreak
uuid: UUID_VALUE
author: The jury of BAPC 2013
source: Benelux Algorithm Programming Contest 2013, problem J
license: unknown
TYPE_VALUE
limits:
  memory: MEGABYTES_VALUE
