/** @file
 * The whole API. bp/core.h states the rules that hold for every call. */
#ifndef BP_BP_H
#define BP_BP_H

#include <bp/arrays.h>
#include <bp/box.h>
#include <bp/core.h>
#include <bp/mesh.h>
#include <bp/neighbors.h>
#include <bp/octgrid.h>
#include <bp/pairs.h>
#include <bp/query.h>
#include <bp/sap.h>
#include <bp/world.h>

#endif
