/* Runs each client's requests through the table of methods, and ties their replies to the commit.
 */
#pragma once

#include "service.h"

#include "rpc/dispatcher.h"

Dispatcher dispatcher_for(Service *service);
